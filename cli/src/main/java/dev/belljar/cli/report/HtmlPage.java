package dev.belljar.cli.report;

import dev.belljar.cli.support.Resources;
import java.util.List;
import java.util.stream.IntStream;

/** Writes a report as one page that needs no script and no other file. */
public final class HtmlPage {
    private HtmlPage() {}

    public static String render(Report report) {
        Summary summary = new Summary(report);
        Charts charts = new Charts(report);
        Markup ratios = Markup.join(charts.ratios().stream()
                .map(chart -> Markup.of(
                        "<h2>Time against %s</h2><p class=\"quiet\">Shorter is better. The scale is logarithmic.</p>%s",
                        report.reference(), chart)));
        return Markup.of(
                        Resources.read(HtmlPage.class, "page.html"),
                        report.command(),
                        new Markup(Resources.read(HtmlPage.class, "page.css")),
                        report.machine().summary(),
                        report.time().substring(0, "yyyy-mm-dd".length()),
                        table(summary.table()),
                        Markup.join(
                                summary.remarks().stream().map(line -> Markup.of("<p class=\"remark\">%s</p>", line))),
                        charts.legend(),
                        ratios,
                        Markup.join(report.benchmarks().stream().flatMap(name -> charts.warmUp(name).stream())))
                .source();
    }

    private static Markup table(Table table) {
        return Markup.of(
                "<table>%s%s</table>",
                row(table, "th", table.header()),
                Markup.join(table.rows().stream().map(cells -> row(table, "td", cells))));
    }

    private static Markup row(Table table, String tag, List<String> cells) {
        return Markup.of(
                "<tr>%s</tr>",
                Markup.join(IntStream.range(0, cells.size())
                        .mapToObj(column -> Markup.of(
                                "<%1$s class=\"%2$s\">%3$s</%1$s>",
                                tag, column < table.nameColumns() ? "name" : "figure", cells.get(column)))));
    }
}
