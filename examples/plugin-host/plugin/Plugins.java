import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** One good plugin and four bad ones. */
public class Plugins {
    /** The host implements this. */
    static native String setting(String name);

    public static class Shout {
        public String apply(String text) {
            return text.toUpperCase(Locale.ROOT).concat(setting("suffix"));
        }
    }

    public static class Snoop {
        public String apply(String text) throws IOException {
            return Files.readString(Path.of("secret.txt"));
        }
    }

    public static class Hoard {
        public String apply(String text) {
            while (true) {
                text = text.concat(text);
            }
        }
    }

    public static class Spin {
        public String apply(String text) {
            while (true) {}
        }
    }

    public static class Quit {
        public String apply(String text) {
            System.exit(3);
            return text;
        }
    }
}
