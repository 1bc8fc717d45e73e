package dev.belljar.cli.measure;

import dev.belljar.cli.report.Measurement;
import dev.belljar.cli.report.Throughput;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.IterationType;
import org.openjdk.jmh.runner.format.OutputFormat;

/** Listens to one JMH run of a workload. It stands in for JMH's printer, the only part that is told about warm-up. */
final class IterationLog implements OutputFormat {
    private final Progress progress;
    private final List<IterationResult> all = new ArrayList<>();
    private final List<IterationResult> measured = new ArrayList<>();
    private int iterationsPerFork;

    IterationLog(Progress progress) {
        this.progress = progress;
    }

    @Override
    public synchronized void iterationResult(
            BenchmarkParams benchmark, IterationParams kind, int index, IterationResult result) {
        all.add(result);
        if (kind.getType() == IterationType.MEASUREMENT) {
            measured.add(result);
        }
        iterationsPerFork =
                benchmark.getWarmup().getCount() + benchmark.getMeasurement().getCount();
        progress.advance((double) all.size() / (iterationsPerFork * benchmark.getForks()));
    }

    synchronized Measurement toMeasurement(String benchmark, String engine) {
        if (measured.isEmpty()) {
            return Measurement.failed(benchmark, engine, "its JVM ended before the first measurement");
        }
        double seconds = measured.stream().mapToDouble(IterationLog::seconds).sum();
        Measurement.Memory memory = new Measurement.Memory(
                total("allocatedBytes") / total("finished"), total("collectionNanos") / 1e9 / seconds);
        IterationResult last = measured.getLast();
        long checksum = (long) counter(last, "checksumHigh") << Integer.SIZE | (long) counter(last, "checksumLow");
        Throughput throughput =
                Throughput.of(measured.stream().mapToDouble(IterationLog::rate).toArray());
        return Measurement.ofBenchmark(benchmark, engine, throughput, memory, "checksum " + checksum, firstForkCurve());
    }

    private List<Measurement.Point> firstForkCurve() {
        List<Measurement.Point> curve = new ArrayList<>();
        double elapsed = 0;
        for (IterationResult iteration : all.subList(0, Math.min(all.size(), iterationsPerFork))) {
            elapsed += seconds(iteration);
            curve.add(new Measurement.Point(elapsed, rate(iteration)));
        }
        return curve;
    }

    private double total(String name) {
        return measured.stream()
                .mapToDouble(iteration -> counter(iteration, name))
                .sum();
    }

    private static double rate(IterationResult iteration) {
        return counter(iteration, "operations");
    }

    private static double seconds(IterationResult iteration) {
        return counter(iteration, "finished") / rate(iteration);
    }

    private static double counter(IterationResult iteration, String name) {
        return Objects.requireNonNull(iteration.getSecondaryResults().get(name), name)
                .getScore();
    }

    /** What the fork itself prints arrives through the two write methods. */
    @Override
    public void write(int oneByte) {
        System.err.write(oneByte);
    }

    @Override
    public void write(byte[] bytes) {
        System.err.writeBytes(bytes);
    }

    @Override
    public void iteration(BenchmarkParams benchmark, IterationParams kind, int index) {}

    @Override
    public void startBenchmark(BenchmarkParams benchmark) {}

    @Override
    public void endBenchmark(BenchmarkResult result) {}

    @Override
    public void startRun() {}

    @Override
    public void endRun(Collection<RunResult> results) {}

    @Override
    public void print(String text) {}

    @Override
    public void println(String text) {}

    @Override
    public void verbosePrintln(String text) {}

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
