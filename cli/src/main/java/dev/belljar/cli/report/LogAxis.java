package dev.belljar.cli.report;

import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Maps positive values to pixels, over whole powers of ten. */
record LogAxis(int lowPower, int highPower, double start, double end) {
    static LogAxis covering(DoubleStream values, double start, double end) {
        DoubleSummaryStatistics range = values.summaryStatistics();
        int low = (int) Math.floor(Math.log10(range.getMin()));
        return new LogAxis(low, Math.max(low + 1, (int) Math.ceil(Math.log10(range.getMax()))), start, end);
    }

    double pixel(double value) {
        return start + (end - start) * (Math.log10(value) - lowPower) / (highPower - lowPower);
    }

    Stream<Double> ticks() {
        return IntStream.rangeClosed(lowPower, highPower).mapToObj(power -> Math.pow(10, power));
    }

    static String label(double tick) {
        int power = (int) Math.round(Math.log10(tick));
        return power >= 6
                ? "1e" + power
                : BigDecimal.ONE.scaleByPowerOfTen(power).toPlainString();
    }
}
