package dev.belljar.cli.measure;

import dev.belljar.benchmarks.Contender;
import dev.belljar.cli.launch.ArgumentFile;
import dev.belljar.cli.launch.LaunchLine;
import dev.belljar.cli.support.HostJvm;
import dev.belljar.cli.support.UserError;
import java.util.List;

/** A command that behaves like {@code java}, with the user's VM options already on it. */
public record Jvm(String label, List<String> command) {
    public static Jvm of(Contender engine, LaunchLine line) {
        return new Jvm(
                engine.label(),
                switch (engine) {
                    case INTERPRETER -> HostJvm.join(HostJvm.belljar(), line.optionWords(), List.of("-Xint"));
                    case JIT -> HostJvm.join(HostJvm.belljar(), line.optionWords());
                    case HOST -> HostJvm.join(List.of(HostJvm.java()), line.portableOptionWords());
                });
    }

    /** The command is split at blanks outside quotes. No shell reads it. */
    public static Jvm other(String command, LaunchLine line) {
        List<String> words = ArgumentFile.splitArgument(command);
        if (words.isEmpty()) {
            throw new UserError("--with needs a command");
        }
        return new Jvm(command, HostJvm.join(words, line.portableOptionWords()));
    }
}
