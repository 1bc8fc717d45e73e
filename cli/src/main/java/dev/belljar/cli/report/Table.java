package dev.belljar.cli.report;

import dev.belljar.cli.support.Terminal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows of text under a header. The leading {@code nameColumns} are aligned left, and the figures after them right. */
public record Table(List<String> header, int nameColumns, List<List<String>> rows) {
    public String toText(boolean colour) {
        int[] widths = new int[header.size()];
        Arrays.setAll(
                widths,
                column -> Stream.concat(Stream.of(header), rows.stream())
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow());
        String head = textLine(header, widths);
        return (colour ? "\033[1m" + head + "\033[0m" : head) + "\n"
                + rows.stream().map(row -> textLine(row, widths) + "\n").collect(Collectors.joining());
    }

    private String textLine(List<String> cells, int[] widths) {
        return IntStream.range(0, widths.length)
                .mapToObj(column -> {
                    String cell = Terminal.harmless(cells.get(column));
                    String padding = " ".repeat(widths[column] - cell.length());
                    return column < nameColumns ? cell + padding : padding + cell;
                })
                .collect(Collectors.joining("  "))
                .stripTrailing();
    }

    String toMarkdown() {
        String rule = "|" + " --- |".repeat(nameColumns) + " ---: |".repeat(header.size() - nameColumns) + "\n";
        return markdownLine(header)
                + rule
                + rows.stream().map(Table::markdownLine).collect(Collectors.joining());
    }

    private static String markdownLine(List<String> cells) {
        return cells.stream().map(Table::markdownText).collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    static String markdownText(String text) {
        return Terminal.harmless(text).replaceAll("[\\\\`*_\\[\\]<>|&~$#]", "\\\\$0");
    }
}
