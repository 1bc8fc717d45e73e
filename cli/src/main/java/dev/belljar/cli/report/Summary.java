package dev.belljar.cli.report;

import dev.belljar.benchmarks.Contender;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays a report out as the table that the terminal, the Markdown file and the page all show. */
public final class Summary {
    private static final String INTERPRETER = Contender.INTERPRETER.label();

    private final Report report;

    /** A figure for each measurement, and perhaps a mean for each engine. */
    private record Column(
            String title, Function<Measurement, Optional<String>> cell, Function<String, Optional<String>> mean) {
        Column(String title, Function<Measurement, Optional<String>> cell) {
            this(title, cell, _ -> Optional.empty());
        }
    }

    public Summary(Report report) {
        this.report = report;
    }

    /** Columns that would be empty are left out. */
    public Table table() {
        boolean several = report.command().equals("bench");
        List<Column> columns = columns(several ? "ops/s" : "Warm runs/s").stream()
                .filter(column -> report.results().stream()
                        .anyMatch(each -> column.cell().apply(each).isPresent()))
                .toList();
        List<List<String>> rows = new ArrayList<>();
        rows.add(row("Benchmark", "Engine", columns.stream().map(column -> Optional.of(column.title()))));
        for (Measurement each : report.results()) {
            rows.add(row(
                    each.benchmark(),
                    each.engine(),
                    columns.stream().map(column -> column.cell().apply(each))));
        }
        if (report.benchmarks().size() > 1 && report.engines().size() > 1) {
            for (String engine : report.engines()) {
                rows.add(row(
                        "Geometric mean",
                        engine,
                        columns.stream().map(column -> column.mean().apply(engine))));
            }
        }
        if (!several) {
            rows.replaceAll(row -> row.subList(1, row.size()));
        }
        return new Table(rows.getFirst(), several ? 2 : 1, rows.subList(1, rows.size()));
    }

    /** What is said below the table. */
    public List<String> remarks() {
        return Stream.concat(report.notes().stream(), report.problems().stream())
                .toList();
    }

    public String toMarkdown() {
        return table().toMarkdown()
                + Stream.concat(remarks().stream(), Stream.of(report.machine().summary()))
                        .map(line -> "\n" + Table.markdownText(line) + "\n")
                        .collect(Collectors.joining());
    }

    private List<Column> columns(String rateTitle) {
        String reference = report.reference();
        boolean compared = report.engines().size() > 1;
        return List.of(
                new Column(
                        "First run",
                        each -> Optional.ofNullable(each.firstRunSeconds()).map(Figures::seconds)),
                new Column(
                        rateTitle,
                        each -> Optional.ofNullable(each.throughput()).map(rate -> Figures.number(rate.perSecond()))),
                new Column(
                        "Error",
                        each -> Optional.ofNullable(each.throughput())
                                .map(Throughput::error)
                                .map(Figures::number)),
                new Column(
                        "Time vs " + reference,
                        each -> report.timeRatio(each, reference)
                                .filter(_ -> compared)
                                .map(Figures::ratio),
                        engine -> report.meanTimeRatio(engine, reference).map(Figures::ratio)),
                new Column(
                        "Speed-up",
                        each -> report.timeRatio(each, INTERPRETER)
                                .filter(_ -> compared)
                                .map(Summary::speedUp),
                        engine -> report.meanTimeRatio(engine, INTERPRETER).map(Summary::speedUp)),
                new Column(
                        "Bytes/op",
                        each -> Optional.ofNullable(each.memory())
                                .map(memory -> Figures.bytes(memory.bytesPerOperation()))),
                new Column(
                        "GC time",
                        each -> Optional.ofNullable(each.memory())
                                .map(memory -> Figures.percent(memory.collectorShare()))),
                new Column(
                        "Pays off at",
                        each -> Optional.ofNullable(each.breakEven())
                                .map(point -> "run " + point.run() + " (" + Figures.seconds(point.seconds()) + ")")),
                new Column("Result", each -> verdict(each, compared)));
    }

    private Optional<String> verdict(Measurement measurement, boolean compared) {
        if (measurement.failure() != null) {
            return Optional.of("FAILED");
        }
        return Optional.ofNullable(measurement.result())
                .filter(_ -> compared)
                .map(_ -> report.agrees(measurement) ? "same" : "DIFFERS");
    }

    private static String speedUp(double timeRatio) {
        return Figures.ratio(1 / timeRatio);
    }

    private static List<String> row(String benchmark, String engine, Stream<Optional<String>> cells) {
        return Stream.concat(Stream.of(benchmark, engine), cells.map(cell -> cell.orElse("")))
                .toList();
    }
}
