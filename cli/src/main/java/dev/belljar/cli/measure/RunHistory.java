package dev.belljar.cli.measure;

import dev.belljar.cli.report.Measurement;
import dev.belljar.cli.report.Throughput;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How many runs of a program had finished at which time, in one JVM. It starts at no runs and no time. */
final class RunHistory {
    private static final int WARM_SLICES = 8;
    private static final int CURVE_SLICES = 60;

    private final List<Sample> samples = new ArrayList<>(List.of(new Sample(0, 0)));

    private record Sample(long runs, double seconds) {}

    /** Reads pairs of runs and nanoseconds, as {@code MainRepeater} writes them. */
    RunHistory(LongBuffer pairs) {
        while (pairs.remaining() >= 2) {
            samples.add(new Sample(pairs.get(), pairs.get() / 1e9));
        }
    }

    /** Over the second half of the time. */
    Throughput warmThroughput() {
        int from = 1;
        while (from < samples.size() - 2 && samples.get(from + 1).seconds() <= duration() / 2) {
            from++;
        }
        return Throughput.of(slices(from, WARM_SLICES).stream()
                .mapToDouble(Measurement.Point::perSecond)
                .toArray());
    }

    List<Measurement.Point> curve() {
        return slices(0, CURVE_SLICES);
    }

    /** Null if this history does not end ahead of the other. */
    Measurement.@Nullable BreakEven breakEvenAgainst(RunHistory other) {
        double otherRate = other.warmThroughput().perSecond();
        Measurement.BreakEven found = null;
        for (Sample sample : samples.reversed()) {
            if (sample.seconds() >= other.secondsFor(sample.runs(), otherRate)) {
                break;
            }
            found = new Measurement.BreakEven(sample.runs(), sample.seconds());
        }
        return found;
    }

    /** Interpolates between samples, and goes on at the warm rate beyond the last. */
    private double secondsFor(long runs, double warmRate) {
        int found = Collections.binarySearch(samples, new Sample(runs, 0), Comparator.comparingLong(Sample::runs));
        if (found >= 0) {
            return samples.get(found).seconds();
        }
        int next = -found - 1;
        Sample before = samples.get(next - 1);
        double rate = next == samples.size() ? warmRate : rate(before, samples.get(next));
        return before.seconds() + (runs - before.runs()) / rate;
    }

    /** The throughput in at most {@code count} stretches of about equal time. */
    private List<Measurement.Point> slices(int from, int count) {
        List<Measurement.Point> points = new ArrayList<>();
        Sample start = samples.get(from);
        double origin = start.seconds();
        double length = (duration() - origin) / count;
        for (Sample sample : samples.subList(from + 1, samples.size())) {
            if (sample.seconds() >= origin + length * (points.size() + 1) || sample == samples.getLast()) {
                points.add(new Measurement.Point(sample.seconds(), rate(start, sample)));
                start = sample;
            }
        }
        return points;
    }

    private double duration() {
        return samples.getLast().seconds();
    }

    private static double rate(Sample from, Sample to) {
        return (to.runs() - from.runs()) / (to.seconds() - from.seconds());
    }
}
