package dev.belljar.cli.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** Draws a report as inline SVG. Each engine has a CSS class that gives it one colour throughout. */
final class Charts {
    private static final int COLOURS = 6;
    private static final int BAR_PITCH = 18;
    private static final int NAME_PITCH = 26;

    private final Report report;

    Charts(Report report) {
        this.report = report;
    }

    Markup legend() {
        return Markup.join(report.engines().stream()
                .map(engine -> Markup.of("<span><i class=\"%s\"></i>%s</span>", colour(engine), engine)));
    }

    /** Bars start at 1x, the reference engine's time. */
    Optional<Markup> ratios() {
        String reference = report.reference();
        List<Measurement> bars = report.results().stream()
                .filter(each -> !each.engine().equals(reference)
                        && report.timeRatio(each, reference).isPresent())
                .toList();
        if (bars.isEmpty()) {
            return Optional.empty();
        }
        LogAxis axis = LogAxis.covering(
                DoubleStream.concat(DoubleStream.of(1), bars.stream().mapToDouble(this::ratio)), 20, 880);
        List<Markup> shapes = new ArrayList<>();
        int y = 10;
        String group = null;
        for (Measurement bar : bars) {
            if (!bar.benchmark().equals(group)) {
                group = bar.benchmark();
                y += NAME_PITCH;
                shapes.add(Markup.of("<text class=\"name\" x=\"20\" y=\"%d\">%s</text>", y - 5, group));
            }
            shapes.add(bar(bar, axis, y));
            y += BAR_PITCH;
        }
        int bottom = y + 6;
        Markup grid = Markup.join(axis.ticks()
                .map(tick -> Markup.of(
                        "<path class=\"grid\" d=\"M%1$.1f 10V%2$d\"/><text x=\"%1$.1f\" y=\"%3$d\" text-anchor=\"middle\">%4$sx</text>",
                        axis.pixel(tick), bottom, bottom + 16, LogAxis.label(tick))));
        return Optional.of(Markup.of(
                "<svg viewBox=\"0 0 940 %d\" role=\"img\" aria-label=\"Time ratios\">%s%s</svg>",
                bottom + 24, grid, Markup.join(shapes.stream())));
    }

    private Markup bar(Measurement bar, LogAxis axis, int y) {
        double left = axis.pixel(Math.min(1, ratio(bar)));
        double right = axis.pixel(Math.max(1, ratio(bar)));
        return Markup.of(
                "<rect class=\"%s\" x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"14\" rx=\"2\"><title>%s</title></rect>"
                        + "<text x=\"%.1f\" y=\"%d\">%s</text>",
                colour(bar.engine()),
                left,
                y,
                Math.max(1, right - left),
                bar.engine(),
                right + 6,
                y + 11,
                Figures.ratio(ratio(bar)));
    }

    private double ratio(Measurement measurement) {
        return report.timeRatio(measurement, report.reference()).orElseThrow();
    }

    Optional<Markup> warmUp(String benchmark) {
        List<Measurement> lines = report.results().stream()
                .filter(each ->
                        each.benchmark().equals(benchmark) && !each.curve().isEmpty())
                .toList();
        List<Measurement.Point> points =
                lines.stream().flatMap(each -> each.curve().stream()).toList();
        if (points.isEmpty()) {
            return Optional.empty();
        }
        LogAxis axis = LogAxis.covering(points.stream().mapToDouble(Measurement.Point::perSecond), 200, 10);
        double duration =
                points.stream().mapToDouble(Measurement.Point::seconds).max().orElseThrow();
        Markup grid = Markup.join(axis.ticks()
                .map(tick -> Markup.of(
                        "<path class=\"grid\" d=\"M60 %1$.1fH440\"/><text x=\"54\" y=\"%1$.1f\" dy=\"4\" text-anchor=\"end\">%2$s</text>",
                        axis.pixel(tick), LogAxis.label(tick))));
        Markup curves = Markup.join(lines.stream()
                .map(line -> Markup.of(
                        "<polyline class=\"%s\" points=\"%s\"><title>%s</title></polyline>",
                        colour(line.engine()),
                        Markup.join(line.curve().stream()
                                .map(point -> Markup.of(
                                        "%.1f,%.1f",
                                        60 + 380 * point.seconds() / duration, axis.pixel(point.perSecond())))),
                        line.engine())));
        return Optional.of(Markup.of("""
                <figure><figcaption>%s</figcaption><svg viewBox="0 0 450 225" role="img" aria-label="Warm-up curves">%s%s
                <text x="60" y="218">0</text><text x="440" y="218" text-anchor="end">%s</text></svg></figure>""", benchmark, grid, curves, Figures.seconds(duration)));
    }

    private String colour(String engine) {
        return "engine" + report.engines().indexOf(engine) % COLOURS;
    }
}
