package dev.belljar.cli.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One benchmark or program on one engine. A figure that was not measured is null.
 *
 * @param result a checksum of what was computed, which must be equal across engines
 * @param curve throughput over time, from the first operation on
 * @param failure why there are no figures
 * @param note why some figures are missing
 */
public record Measurement(
        String benchmark,
        String engine,
        @Nullable Throughput throughput,
        @Nullable Memory memory,
        @Nullable Double firstRunSeconds,
        @Nullable BreakEven breakEven,
        @Nullable String result,
        List<Point> curve,
        @Nullable String failure,
        @Nullable String note) {

    /** @param collectorShare the part of the time that went into collections, from 0 to 1 */
    public record Memory(double bytesPerOperation, double collectorShare) {}

    /** The run from which on the JIT's total time stays below the interpreter's, and the JIT's time until then. */
    public record BreakEven(long run, double seconds) {}

    public record Point(double seconds, double perSecond) {}

    public static Measurement failed(String benchmark, String engine, String why) {
        return new Measurement(benchmark, engine, null, null, null, null, null, List.of(), why, null);
    }

    public static Measurement ofBenchmark(
            String benchmark,
            String engine,
            Throughput throughput,
            @Nullable Memory memory,
            @Nullable String result,
            List<Point> curve) {
        return new Measurement(benchmark, engine, throughput, memory, null, null, result, curve, null, null);
    }
}
