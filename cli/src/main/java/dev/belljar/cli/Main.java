package dev.belljar.cli;

import dev.belljar.cli.command.Commands;
import dev.belljar.cli.launch.Launcher;
import dev.belljar.cli.support.UserError;
import java.nio.file.InvalidPathException;
import java.util.List;

/** Sends a command line to the launcher or to a subcommand, and ends the process. */
public final class Main {
    /** Listed here, because asking picocli would double the time that a short program takes. */
    private static final List<String> COMMANDS =
            List.of("bench", "compare", "profile", "inspect", "cache", "completion");

    private Main() {}

    public static void main(String[] args) {
        if (args.length > 0 && COMMANDS.contains(args[0])) {
            System.exit(Commands.run(args));
        }
        int status = launch(List.of(args));
        System.out.flush();
        // System.exit would first set up the host's logging, which a short program should not wait for.
        Runtime.getRuntime().halt(status);
    }

    private static int launch(List<String> words) {
        try {
            return Launcher.run(words);
        } catch (UserError | InvalidPathException e) {
            System.err.println("belljar: " + e.getMessage());
            return 1;
        }
    }
}
