package dev.belljar.cli.launch;

import dev.belljar.api.Engine;
import dev.belljar.cli.support.Resources;
import dev.belljar.cli.support.Version;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The options that ask about Belljar itself. As with {@code java}, those with two dashes answer on stdout. */
record Inquiry(String option, boolean aboutUsage, boolean onStdout, boolean endsRun) {
    static @Nullable Inquiry of(String option) {
        boolean onStdout = option.startsWith("--");
        return switch (option) {
            case "--help", "--help-extra", "-help", "-h", "-?", "-X" -> new Inquiry(option, true, onStdout, true);
            case "--version", "-version" -> new Inquiry(option, false, onStdout, true);
            case "--show-version", "-showversion" -> new Inquiry(option, false, onStdout, false);
            default -> null;
        };
    }

    static String usage() {
        return Resources.read(Inquiry.class, "usage.txt");
    }

    void answer(Engine engine) {
        (onStdout ? System.out : System.err).print(aboutUsage ? usage() : version(engine));
    }

    /** Build tools read the first line, so it keeps the JDK's form. */
    private String version(Engine engine) {
        String java = System.getProperty("java.version");
        return "openjdk " + (onStdout ? java : "version \"" + java + "\"") + " "
                + System.getProperty("java.version.date") + "\n"
                + System.getProperty("java.runtime.name") + " (build " + System.getProperty("java.runtime.version")
                + ")\n"
                + "Belljar (build " + Version.current() + ", " + engine.name().toLowerCase(Locale.ROOT) + " mode)\n";
    }
}
