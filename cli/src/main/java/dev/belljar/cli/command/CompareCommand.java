package dev.belljar.cli.command;

import dev.belljar.api.Program;
import dev.belljar.benchmarks.Contender;
import dev.belljar.cli.launch.LaunchLine;
import dev.belljar.cli.measure.Jvm;
import dev.belljar.cli.measure.ProgramTimer;
import dev.belljar.cli.measure.Progress;
import dev.belljar.cli.measure.Subject;
import dev.belljar.cli.report.Measurement;
import dev.belljar.cli.support.Scratch;
import dev.belljar.cli.support.UserError;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "compare",
        description =
                "Time one program on the interpreter, the JIT and the host JVM, and check that its output agrees.",
        customSynopsis = "belljar compare [options] [VM options] (CLASS | -jar FILE | FILE.java) [arguments]",
        preprocessor = LaunchingCommand.LaunchWordFilter.class)
final class CompareCommand extends MeasuringCommand {
    @Option(
            names = "--with",
            paramLabel = "COMMAND",
            description = "Add another JVM, such as 'java -Xint'. May be repeated.")
    List<String> others = new ArrayList<>();

    @Option(
            names = "--time",
            paramLabel = "TIME",
            description = "How long to repeat main on each engine (default: 5s).")
    Duration time = Duration.ofSeconds(5);

    @Option(names = "--timeout", paramLabel = "TIME", description = "When to give up on an engine (default: 10m).")
    Duration timeout = Duration.ofMinutes(10);

    @Override
    boolean takesProgram() {
        return true;
    }

    @Override
    List<Measurement> measure(LaunchLine line, List<Contender> chosen, Scratch scratch)
            throws IOException, InterruptedException {
        Program program = line.program();
        if (program == null) {
            throw new UserError("compare needs a main class, a jar or a source file");
        }
        List<Jvm> jvms = Stream.concat(
                        chosen.stream().map(engine -> Jvm.of(engine, line)),
                        others.stream().distinct().map(command -> Jvm.other(command, line)))
                .toList();
        ProgramTimer timer = new ProgramTimer(Subject.of(program, line, scratch), time, timeout, scratch);
        List<Measurement> results = new ArrayList<>();
        try (Progress progress = new Progress(jvms.size())) {
            for (Jvm jvm : jvms) {
                progress.beginStep(program.name(), jvm.label());
                results.add(timer.measure(jvm, progress));
            }
        }
        return results;
    }
}
