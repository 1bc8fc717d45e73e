package dev.belljar.cli.report;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.belljar.benchmarks.Contender;
import dev.belljar.cli.support.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An earlier report, against which changes are judged. */
public final class Baseline {
    /** Smaller changes come and go between runs, however steady each run is. */
    private static final double SMALLEST_CHANGE = 0.02;

    private final Report earlier;

    /** What became of each throughput, and whether one of Belljar's fell by more than the noise. */
    public record Comparison(Table table, boolean regressed) {}

    public Baseline(String file) {
        try {
            earlier = new Gson().fromJson(Files.readString(Path.of(file)), Report.class);
        } catch (IOException e) {
            throw new UserError("read the baseline " + file, e);
        } catch (JsonParseException e) {
            throw notAReport(file);
        }
        if (earlier == null
                || earlier.formatVersion() != Report.FORMAT_VERSION
                || earlier.results() == null
                || earlier.results().stream()
                        .anyMatch(each -> each == null || each.benchmark() == null || each.engine() == null)) {
            throw notAReport(file);
        }
    }

    private static UserError notAReport(String file) {
        return new UserError("the baseline " + file + " is not a --json report of format " + Report.FORMAT_VERSION);
    }

    public Comparison compare(Report report) {
        List<List<String>> rows = new ArrayList<>();
        boolean regressed = false;
        for (Measurement each : report.results()) {
            Throughput now = each.throughput();
            if (now == null) {
                continue;
            }
            Throughput before = earlier.find(each.benchmark(), each.engine())
                    .map(Measurement::throughput)
                    .orElse(null);
            if (before == null || before.perSecond() <= 0) {
                rows.add(List.of(
                        each.benchmark(), each.engine(), "", Figures.number(now.perSecond()), "", "not in baseline"));
                continue;
            }
            double change = now.perSecond() / before.perSecond() - 1;
            boolean significant = Math.abs(change) > Math.max(SMALLEST_CHANGE, noise(before, now));
            // A slower host says something about the machine, not about the code under test.
            regressed |= significant && change < 0 && !each.engine().equals(Contender.HOST.label());
            rows.add(List.of(
                    each.benchmark(),
                    each.engine(),
                    Figures.number(before.perSecond()),
                    Figures.number(now.perSecond()),
                    (change > 0 ? "+" : "") + Figures.percent(change),
                    !significant ? "within noise" : change < 0 ? "SLOWER" : "faster"));
        }
        List<String> header = List.of("Benchmark", "Engine", "Baseline", "Now", "Change", "Verdict");
        return new Comparison(new Table(header, 2, rows), regressed);
    }

    /** The relative change up to which the two confidence intervals overlap. */
    private static double noise(Throughput before, Throughput now) {
        if (before.error() == null || now.error() == null) {
            return Double.POSITIVE_INFINITY;
        }
        return (before.error() + now.error()) / before.perSecond();
    }
}
