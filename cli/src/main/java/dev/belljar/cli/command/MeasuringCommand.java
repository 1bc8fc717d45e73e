package dev.belljar.cli.command;

import dev.belljar.benchmarks.Contender;
import dev.belljar.cli.launch.LaunchLine;
import dev.belljar.cli.report.Baseline;
import dev.belljar.cli.report.CsvExport;
import dev.belljar.cli.report.HtmlPage;
import dev.belljar.cli.report.Measurement;
import dev.belljar.cli.report.Report;
import dev.belljar.cli.report.Summary;
import dev.belljar.cli.support.OutputFile;
import dev.belljar.cli.support.Scratch;
import dev.belljar.cli.support.Terminal;
import dev.belljar.cli.support.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code bench} and {@code compare} share: the choice of engines, and what becomes of the results. */
abstract class MeasuringCommand extends LaunchingCommand {
    @Option(
            names = "--engines",
            split = ",",
            paramLabel = "ENGINE",
            completionCandidates = EngineNames.class,
            description = "Which of ${COMPLETION-CANDIDATES} to measure (default: all).")
    List<Contender> engines = List.of(Contender.values());

    @Option(names = "--json", paramLabel = "FILE", description = "Write the results, with machine and JDK, as JSON.")
    @Nullable
    Path json;

    @Option(names = "--csv", paramLabel = "FILE", description = "Write the results as CSV.")
    @Nullable
    Path csv;

    @Option(names = "--markdown", paramLabel = "FILE", description = "Write the table as Markdown.")
    @Nullable
    Path markdown;

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Write one page with the table, ratio charts and warm-up curves.")
    @Nullable
    Path html;

    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description = "Compare with an earlier --json file, and exit 1 if Belljar has become slower.")
    @Nullable
    Path baseline;

    static final class EngineNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.of(Contender.values()).map(Contender::label).iterator();
        }
    }

    abstract List<Measurement> measure(LaunchLine line, List<Contender> chosen, Scratch scratch)
            throws IOException, InterruptedException;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (engines.isEmpty()) {
            throw new UserError("--engines names no engine");
        }
        LaunchLine line = launchLine();
        Baseline earlier = baseline == null ? null : new Baseline(baseline.toString());
        List<Consumer<Report>> exports = Stream.of(
                        export(json, Report::toJson),
                        export(csv, CsvExport::render),
                        export(markdown, report -> new Summary(report).toMarkdown()),
                        export(html, HtmlPage::render))
                .flatMap(Optional::stream)
                .toList();
        Report report;
        try (Scratch scratch = new Scratch()) {
            List<Contender> chosen = engines.stream().distinct().sorted().toList();
            report = Report.of(takesProgram() ? "compare" : "bench", measure(line, chosen, scratch));
        }
        Summary summary = new Summary(report);
        System.out.print(summary.table().toText(Terminal.wantsColour()));
        summary.remarks().forEach(remark -> System.err.println("belljar: " + Terminal.harmless(remark)));
        exports.forEach(export -> export.accept(report));
        boolean regressed = earlier != null && showChanges(earlier.compare(report));
        return regressed || !report.problems().isEmpty() ? 1 : 0;
    }

    private static Optional<Consumer<Report>> export(@Nullable Path path, Function<Report, String> renderer) {
        if (path == null) {
            return Optional.empty();
        }
        OutputFile file = new OutputFile(path.toString());
        return Optional.of(report -> file.write(renderer.apply(report)));
    }

    /** Returns whether there was a regression. */
    private static boolean showChanges(Baseline.Comparison changes) {
        System.out.print("\n" + changes.table().toText(Terminal.wantsColour()));
        return changes.regressed();
    }
}
