package dev.belljar.cli.report;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Function;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** Writes a report's figures, unrounded, with one measurement to a line. */
public final class CsvExport {
    private static final CSVFormat FORMAT = CSVFormat.RFC4180
            .builder()
            .setHeader(
                    "benchmark",
                    "engine",
                    "per_second",
                    "error",
                    "time_ratio",
                    "bytes_per_operation",
                    "collector_share",
                    "first_run_seconds",
                    "break_even_run",
                    "result",
                    "failure")
            .get();

    private CsvExport() {}

    public static String render(Report report) {
        StringBuilder text = new StringBuilder();
        try (CSVPrinter printer = new CSVPrinter(text, FORMAT)) {
            for (Measurement each : report.results()) {
                printer.printRecord(
                        inert(each.benchmark()),
                        inert(each.engine()),
                        part(each.throughput(), Throughput::perSecond),
                        part(each.throughput(), Throughput::error),
                        report.timeRatio(each, report.reference()).orElse(null),
                        part(each.memory(), Measurement.Memory::bytesPerOperation),
                        part(each.memory(), Measurement.Memory::collectorShare),
                        each.firstRunSeconds(),
                        part(each.breakEven(), Measurement.BreakEven::run),
                        each.result(),
                        part(each.failure(), CsvExport::inert));
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    private static <T> @Nullable Object part(@Nullable T whole, Function<T, @Nullable Object> getter) {
        return whole == null ? null : getter.apply(whole);
    }

    /** A spreadsheet would run a cell that starts like a formula. */
    private static String inert(String text) {
        return text.replaceFirst("^\\s*[=+@-]", "'$0");
    }
}
