package dev.belljar.cli.command;

import dev.belljar.api.Program;
import dev.belljar.cli.launch.LaunchLine;
import dev.belljar.cli.launch.Launcher;
import dev.belljar.cli.support.UserError;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A subcommand whose own options are mixed with those of a plain run. */
abstract class LaunchingCommand implements Callable<Integer> {
    /** The words that the launcher reads, as in a plain run. */
    private final List<String> launchWords = new ArrayList<>();

    /** Takes the launcher's words off the command line before picocli, which cannot parse them, sees it. */
    static final class LaunchWordFilter implements CommandLine.IParameterPreprocessor {
        @Override
        public boolean preprocess(Stack<String> args, CommandSpec spec, ArgSpec unused, Map<String, Object> info) {
            Deque<String> words = new ArrayDeque<>(args.reversed());
            args.clear();
            args.addAll(((LaunchingCommand) spec.userObject())
                    .keepOwnWords(words, spec)
                    .reversed());
            return false;
        }
    }

    /** Whether the first word that is no option starts a program and its arguments. */
    abstract boolean takesProgram();

    private List<String> keepOwnWords(Deque<String> words, CommandSpec spec) {
        List<String> own = new ArrayList<>();
        while (!words.isEmpty()) {
            String word = words.remove();
            OptionSpec option = spec.optionsMap().get(word.split("=", 2)[0]);
            boolean forLauncher = option == null && (word.startsWith("-") || word.startsWith("@"));
            boolean startsProgram = (option == null && !forLauncher) || word.startsWith("--module=");
            if (startsProgram && takesProgram()) {
                launchWords.add(word);
                launchWords.addAll(words);
                break;
            }
            List<String> owner = forLauncher ? launchWords : own;
            owner.add(word);
            boolean valueFollows = option == null
                    ? LaunchLine.takesValue(word)
                    : option.arity().min() > 0 && !word.contains("=");
            if (valueFollows && !words.isEmpty()) {
                owner.add(words.remove());
            }
        }
        return own;
    }

    LaunchLine launchLine() {
        LaunchLine line = Launcher.parseForSubcommand(launchWords);
        Program program = line.program();
        if (program != null && !takesProgram()) {
            throw new UserError("this command takes no program, but the VM options name " + program.name());
        }
        return line;
    }
}
