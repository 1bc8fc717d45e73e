import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads plugin.c for class loaders that come and go, and libraries that cannot be loaded. */
public class LibraryLoading {
    public static class Plugin implements Runnable {
        static native boolean wasFound();

        @Override
        public void run() {
            System.loadLibrary("plugin");
            System.loadLibrary("plugin");
            System.out.println("loaded " + wasFound());
        }
    }

    public static void main(String[] args) throws Exception {
        attempt(() -> System.load("/absent/libabsent.so"));
        attempt(() -> System.loadLibrary("absent"));
        attempt(plugin());
        System.setProperty("plugin.version", "0x7fff");
        attempt(plugin());
        for (int round = 0; round < 2; round++) {
            System.setProperty("plugin.version", "0x10008");
            loadForTwoLoaders();
            while (System.getProperty("plugin.version") != null) {
                System.gc();
                Thread.sleep(10);
            }
            System.out.println("unloaded");
        }
        Path text = Files.writeString(Path.of("libtext.so"), "not a library".repeat(100))
                .toAbsolutePath();
        try {
            System.load(text.toString());
        } catch (UnsatisfiedLinkError e) {
            System.out.println(e.getMessage().contains("invalid ELF header"));
        }
    }

    static void loadForTwoLoaders() throws ReflectiveOperationException {
        Runnable first = plugin();
        attempt(first);
        attempt(plugin());
        attempt(first);
    }

    static Runnable plugin() throws ReflectiveOperationException {
        ClassLoader loader = new URLClassLoader(
                new URL[] {
                    LibraryLoading.class.getProtectionDomain().getCodeSource().getLocation()
                },
                null);
        return (Runnable)
                loader.loadClass("LibraryLoading$Plugin").getConstructor().newInstance();
    }

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (LinkageError e) {
            System.out.println(e);
        }
    }
}
