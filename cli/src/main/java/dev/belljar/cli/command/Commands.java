package dev.belljar.cli.command;

import dev.belljar.cli.support.Durations;
import dev.belljar.cli.support.UserError;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.time.Duration;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Parses and runs a subcommand. */
@Command(
        name = "belljar",
        subcommands = {
            CompareCommand.class,
            BenchCommand.class,
            ProfileCommand.class,
            InspectCommand.class,
            CacheCommand.class
        })
public final class Commands {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Print this text.")
    boolean help;

    private Commands() {}

    /** Returns the exit status. */
    public static int run(String[] args) {
        return commandLine().execute(args);
    }

    @Command(
            name = "completion",
            description = "Print a completion script for bash and zsh: source <(belljar completion)")
    void completion() {
        System.out.print(AutoComplete.bash("belljar", commandLine()));
    }

    private static CommandLine commandLine() {
        return new CommandLine(new Commands())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Duration.class, Commands::duration)
                .setParameterExceptionHandler((problem, _) -> complain(problem, CommandLine.ExitCode.USAGE))
                .setExecutionExceptionHandler((problem, _, _) -> {
                    if (problem instanceof UserError
                            || problem instanceof InvalidPathException
                            || problem instanceof IOException) {
                        return complain(problem, CommandLine.ExitCode.SOFTWARE);
                    }
                    throw problem;
                });
    }

    private static Duration duration(String text) {
        try {
            return Durations.parse(text);
        } catch (IllegalArgumentException e) {
            throw new CommandLine.TypeConversionException(e.getMessage());
        }
    }

    private static int complain(Exception problem, int status) {
        System.err.println("belljar: " + (problem instanceof IOException ? problem.toString() : problem.getMessage()));
        return status;
    }
}
