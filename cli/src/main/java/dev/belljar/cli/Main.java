package dev.belljar.cli;

import dev.belljar.cli.command.Commands;
import dev.belljar.cli.launch.Launcher;
import dev.belljar.cli.support.UserError;
import java.util.List;

/** Sends a command line to the launcher or to a subcommand, and ends the process. */
public final class Main {
    private static final int FAILURE = 1;

    private Main() {}

    public static void main(String[] args) {
        int status;
        try {
            status = args.length > 0 && isCommand(args[0]) ? Commands.run(args) : Launcher.run(List.of(args));
        } catch (UserError e) {
            System.err.println("belljar: " + e.getMessage());
            status = FAILURE;
        }
        System.out.flush();
        // System.exit would first set up the host's logging, which takes longer than many a guest.
        Runtime.getRuntime().halt(status);
    }

    /** Decided here, because asking picocli would double the time that a short program takes. */
    private static boolean isCommand(String word) {
        return List.of("bench", "compare", "cache", "completion").contains(word);
    }
}
