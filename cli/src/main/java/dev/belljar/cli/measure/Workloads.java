package dev.belljar.cli.measure;

import dev.belljar.benchmarks.Contender;
import dev.belljar.benchmarks.Suite;
import dev.belljar.benchmarks.WorkloadBenchmark;
import dev.belljar.cli.launch.LaunchLine;
import dev.belljar.cli.report.Measurement;
import dev.belljar.cli.support.HostJvm;
import dev.belljar.cli.support.UserError;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** The bundled suites and the user's own workload classes, run through {@link WorkloadBenchmark}. */
public final class Workloads implements Benchmarks {
    /** JMH itself uses sun.misc.Unsafe, of which the JDK would warn in every fork. */
    static final String ALLOW_UNSAFE = "--sun-misc-unsafe-memory-access=allow";

    private static final Schedule DEFAULT_SCHEDULE = new Schedule(1, 10, 8, Duration.ofMillis(400));

    private final LaunchLine line;

    public Workloads(LaunchLine line) {
        this.line = line;
    }

    @Override
    public List<String> all() {
        return Stream.of(Suite.values())
                .map(suite -> suite.label() + ": " + String.join(" ", suite.workloads()))
                .toList();
    }

    @Override
    public List<String> select(List<String> words) throws IOException {
        Set<String> chosen = new LinkedHashSet<>();
        for (String word : words.isEmpty() ? List.of(Suite.KERNELS.label()) : words) {
            chosen.addAll(resolve(word));
        }
        return List.copyOf(chosen);
    }

    private List<String> resolve(String word) throws IOException {
        if (isUserClass(word)) {
            return List.of(word);
        }
        for (Suite suite : Suite.values()) {
            if (suite.label().equals(word)) {
                return suite.workloads().stream().map(suite::classOf).toList();
            }
            if (suite.workloads().contains(word)) {
                return List.of(suite.classOf(word));
            }
        }
        throw new UserError(
                word + " is no suite, benchmark or class on the class path (belljar bench --list names them)");
    }

    private boolean isUserClass(String name) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String entry : line.classPath().split(File.pathSeparator)) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), null)) {
            return loader.findResource(name.replace('.', '/') + ".class") != null;
        }
    }

    @Override
    public List<Measurement> measure(String benchmark, Contender engine, Schedule schedule, Progress progress) {
        IterationLog log = new IterationLog(progress);
        try {
            new Runner(options(benchmark, engine, schedule.orElse(DEFAULT_SCHEDULE)), log).run();
            return List.of(log.toMeasurement(label(benchmark), engine.label()));
        } catch (RunnerException e) {
            return List.of(Measurement.failed(label(benchmark), engine.label(), reason(e)));
        }
    }

    /** Bundled workloads go by their simple names, so a user's class of such a name is marked. */
    @Override
    public String label(String className) {
        for (Suite suite : Suite.values()) {
            for (String workload : suite.workloads()) {
                if (suite.classOf(workload).equals(className)) {
                    return workload;
                }
                if (workload.equals(className)) {
                    return className + ".class";
                }
            }
        }
        return className;
    }

    private Options options(String benchmark, Contender engine, Schedule schedule) {
        List<String> forkFlags = engine == Contender.HOST ? line.portableOptionWords() : HostJvm.flags();
        try {
            return new OptionsBuilder()
                    .parent(new CommandLineOptions(schedule.toJmhArguments().toArray(String[]::new)))
                    .include(Pattern.quote(WorkloadBenchmark.class.getName()))
                    .param("workload", benchmark)
                    .param("contender", engine.name())
                    .param("classPath", line.classPath())
                    .param("vmOptions", String.join("\n", line.optionWords()))
                    .jvmArgsPrepend(ALLOW_UNSAFE)
                    .jvmArgs(forkFlags.toArray(String[]::new))
                    .shouldFailOnError(true)
                    .build();
        } catch (CommandLineOptionException e) {
            throw new UserError(String.valueOf(e.getMessage()));
        }
    }

    /** JMH hangs a fork's exception, as a suppressed one, on the cause of its own. */
    private static String reason(RunnerException failure) {
        Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
        Throwable original = cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause;
        return original instanceof IOException ? String.valueOf(original.getMessage()) : original.toString();
    }
}
