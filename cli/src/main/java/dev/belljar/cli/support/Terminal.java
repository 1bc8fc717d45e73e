package dev.belljar.cli.support;

import java.io.Console;

/** Whether a person is watching. */
public final class Terminal {
    private Terminal() {}

    public static boolean isPresent() {
        Console console = System.console();
        return console != null && console.isTerminal() && !"dumb".equals(System.getenv("TERM"));
    }

    public static boolean wantsColour() {
        return isPresent() && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    }

    /** Text from a guest must not move the cursor or start a new line. */
    public static String harmless(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
