package dev.belljar.cli.report;

import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.util.ListStatistics;

/**
 * Operations a second.
 *
 * @param error half the width of the 99.9% confidence interval, as in JMH; null with fewer than three samples
 */
public record Throughput(double perSecond, @Nullable Double error) {
    private static final double CONFIDENCE = 0.999;

    public static Throughput of(double... samples) {
        ListStatistics statistics = new ListStatistics(samples);
        double error = statistics.getMeanErrorAt(CONFIDENCE);
        return new Throughput(statistics.getMean(), Double.isFinite(error) ? error : null);
    }
}
