package dev.belljar.cli.measure;

import com.google.gson.Gson;
import dev.belljar.benchmarks.Contender;
import dev.belljar.cli.launch.LaunchLine;
import dev.belljar.cli.report.Measurement;
import dev.belljar.cli.report.Throughput;
import dev.belljar.cli.support.Child;
import dev.belljar.cli.support.HostJvm;
import dev.belljar.cli.support.Scratch;
import dev.belljar.cli.support.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.options.TimeValue;

/**
 * A user's unchanged JMH jar. Its own JMH runs on the host and is given, as the JVM to fork, a script that starts the
 * engine.
 */
public final class JmhJar implements Benchmarks {
    private static final Duration NO_LIMIT = Duration.ofDays(365);

    private final Path jar;
    private final LaunchLine line;
    private final Scratch scratch;

    /** The part of JMH's JSON that is read. */
    private record Run(
            String benchmark,
            @Nullable Map<String, String> params,
            Metric primaryMetric,
            Map<String, Metric> secondaryMetrics,
            String measurementTime) {}

    private record Metric(double score, double[][] rawData) {}

    public JmhJar(Path jar, LaunchLine line, Scratch scratch) {
        this.jar = jar;
        this.line = line;
        this.scratch = scratch;
    }

    @Override
    public List<String> all() throws IOException, InterruptedException {
        return select(List.of());
    }

    /** The words are regular expressions, as on JMH's own command line. */
    @Override
    public List<String> select(List<String> words) throws IOException, InterruptedException {
        Child listing = runJmh(HostJvm.join(List.of("-l"), words));
        List<String> lines =
                Files.readAllLines(listing.output()).stream().map(String::strip).toList();
        int heading = lines.indexOf("Benchmarks:");
        if (listing.status() != 0 || heading < 0) {
            throw new UserError(jar + " does not list JMH benchmarks: " + listing.trouble());
        }
        List<String> names = lines.stream()
                .skip(heading + 1L)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        if (names.isEmpty()) {
            throw new UserError("no benchmark in " + jar + " matches " + String.join(" ", words));
        }
        return names;
    }

    @Override
    public List<Measurement> measure(String benchmark, Contender engine, Schedule schedule, Progress progress)
            throws IOException, InterruptedException {
        Path results = scratch.file("results.json");
        Files.deleteIfExists(results);
        // @Fork(0) would run the benchmark on the host, whichever JVM is named.
        Schedule forked = schedule.orElse(new Schedule(1, null, null, null));
        Child jmh = runJmh(HostJvm.join(
                List.of(
                        "^" + Pattern.quote(benchmark) + "$",
                        "-jvm",
                        launcherFor(engine).toString()),
                List.of(
                        "-bm",
                        "thrpt",
                        "-tu",
                        "s",
                        "-prof",
                        "gc",
                        "-foe",
                        "true",
                        "-rf",
                        "json",
                        "-rff",
                        results.toString()),
                forked.toJmhArguments()));
        Run[] runs = jmh.status() == 0 && Files.exists(results)
                ? new Gson().fromJson(Files.readString(results), Run[].class)
                : null;
        if (runs == null || runs.length == 0) {
            String why = Child.firstLine(
                            jmh.output(), text -> text.matches("(belljar: (?!ignoring)|\\S*(Exception|Error)\\b).*"))
                    .orElse(jmh.trouble());
            return List.of(Measurement.failed(benchmark, engine.label(), why));
        }
        return Stream.of(runs).map(run -> toMeasurement(run, engine)).toList();
    }

    private Child runJmh(List<String> arguments) throws IOException, InterruptedException {
        // Left to itself, JMH would see HotSpot's version and trust it to keep dead results alive.
        List<String> java = List.of(HostJvm.java(), Workloads.ALLOW_UNSAFE, "-Djmh.blackhole.autoDetect=false");
        List<String> settings = HostJvm.flags().stream()
                .filter(flag -> flag.startsWith("-Djmh."))
                .toList();
        return Child.run(
                HostJvm.join(java, settings, List.of("-jar", jar.toString()), arguments), scratch, true, NO_LIMIT);
    }

    private Path launcherFor(Contender engine) throws IOException {
        String command = Jvm.of(engine, line).command().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
        Path script = Files.writeString(scratch.file("java"), "#!/bin/sh\nexec " + command + " \"$@\"\n");
        return Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
    }

    private static Measurement toMeasurement(Run run, Contender engine) {
        double[][] forks = run.primaryMetric().rawData();
        double iterationSeconds = TimeValue.fromString(run.measurementTime()).convertTo(TimeUnit.NANOSECONDS) / 1e9;
        List<Measurement.Point> curve = IntStream.range(0, forks[0].length)
                .filter(i -> forks[0][i] > 0)
                .mapToObj(i -> new Measurement.Point((i + 1) * iterationSeconds, forks[0][i]))
                .toList();
        double[] samples = Stream.of(forks).flatMapToDouble(DoubleStream::of).toArray();
        Metric allocation = run.secondaryMetrics().get("gc.alloc.rate.norm");
        Metric collection = run.secondaryMetrics().get("gc.time");
        double collectionSeconds = collection == null ? 0 : collection.score() / 1000;
        Measurement.Memory memory = allocation == null || !Double.isFinite(allocation.score())
                ? null
                : new Measurement.Memory(allocation.score(), collectionSeconds / (samples.length * iterationSeconds));
        String name = run.benchmark() + (run.params() == null ? "" : " " + run.params());
        return Measurement.ofBenchmark(name, engine.label(), Throughput.of(samples), memory, null, curve);
    }
}
