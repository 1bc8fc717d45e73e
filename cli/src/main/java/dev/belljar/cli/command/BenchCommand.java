package dev.belljar.cli.command;

import dev.belljar.benchmarks.Contender;
import dev.belljar.benchmarks.Suite;
import dev.belljar.cli.launch.LaunchLine;
import dev.belljar.cli.measure.Benchmarks;
import dev.belljar.cli.measure.JmhJar;
import dev.belljar.cli.measure.Progress;
import dev.belljar.cli.measure.Schedule;
import dev.belljar.cli.measure.Workloads;
import dev.belljar.cli.report.Measurement;
import dev.belljar.cli.support.Scratch;
import dev.belljar.cli.support.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench",
        description = "Run benchmarks through JMH on the interpreter, the JIT and the host JVM.",
        customSynopsis = "belljar bench [options] [VM options] [NAME...]",
        preprocessor = LaunchingCommand.LaunchWordFilter.class)
final class BenchCommand extends MeasuringCommand {
    private static final Duration QUICK_ITERATION = Duration.ofMillis(50);

    @Parameters(
            paramLabel = "NAME",
            completionCandidates = BundledNames.class,
            description =
                    "A suite, a bundled benchmark, or a LongSupplier class on -cp (default: kernels). With --jmh, a regular expression.")
    List<String> names = new ArrayList<>();

    @Option(names = "--list", description = "Name the benchmarks, and run none.")
    boolean list;

    @Option(names = "--quick", description = "Trade precision for time.")
    boolean quick;

    @Option(
            names = "--jmh",
            paramLabel = "JAR",
            description = "Run the benchmarks of a JMH jar, with its forks on each engine.")
    @Nullable
    Path jmhJar;

    @Option(names = "--forks", paramLabel = "N", description = "Fresh JVMs for each benchmark and engine (default: 1).")
    @Nullable
    Integer forks;

    @Option(names = "--warmups", paramLabel = "N", description = "Warm-up iterations (default: 10).")
    @Nullable
    Integer warmups;

    @Option(names = "--iterations", paramLabel = "N", description = "Measured iterations (default: 8).")
    @Nullable
    Integer iterations;

    @Option(names = "--time", paramLabel = "TIME", description = "The length of an iteration (default: 400ms).")
    @Nullable
    Duration time;

    static final class BundledNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.of(Suite.values())
                    .flatMap(suite -> Stream.concat(Stream.of(suite.label()), suite.workloads().stream()))
                    .iterator();
        }
    }

    @Override
    boolean takesProgram() {
        return false;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        requireAtLeast(1, forks, "--forks");
        requireAtLeast(0, warmups, "--warmups");
        requireAtLeast(1, iterations, "--iterations");
        if (!list) {
            return super.call();
        }
        try (Scratch scratch = new Scratch()) {
            benchmarks(launchLine(), scratch).all().forEach(System.out::println);
        }
        return 0;
    }

    @Override
    List<Measurement> measure(LaunchLine line, List<Contender> chosen, Scratch scratch)
            throws IOException, InterruptedException {
        Benchmarks benchmarks = benchmarks(line, scratch);
        List<String> selected = benchmarks.select(names);
        List<Measurement> results = new ArrayList<>();
        try (Progress progress = new Progress(selected.size() * chosen.size())) {
            for (String benchmark : selected) {
                List<Measurement> ofBenchmark = new ArrayList<>();
                for (Contender engine : chosen) {
                    progress.beginStep(benchmarks.label(benchmark), engine.label());
                    ofBenchmark.addAll(benchmarks.measure(benchmark, engine, schedule(engine), progress));
                }
                // Brings the engines of each parameter combination together.
                ofBenchmark.stream()
                        .collect(Collectors.groupingBy(Measurement::benchmark, LinkedHashMap::new, Collectors.toList()))
                        .values()
                        .forEach(results::addAll);
            }
        }
        return results;
    }

    private Benchmarks benchmarks(LaunchLine line, Scratch scratch) {
        return jmhJar == null ? new Workloads(line) : new JmhJar(jmhJar, line, scratch);
    }

    /** The JIT and the host get the same warm-up, or a quick run would flatter one of them. */
    private Schedule schedule(Contender engine) {
        Schedule given = new Schedule(forks, warmups, iterations, time);
        int quickWarmups = engine == Contender.INTERPRETER ? 1 : 15;
        return quick ? given.orElse(new Schedule(1, quickWarmups, 5, QUICK_ITERATION)) : given;
    }

    private static void requireAtLeast(int minimum, @Nullable Integer value, String option) {
        if (value != null && value < minimum) {
            throw new UserError(option + " must be at least " + minimum);
        }
    }
}
