package dev.belljar.benchmarks.guest.programs;

import java.io.BufferedReader;
import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;

/** Reads a table of text, with a bad number now and then, and searches its cells. */
public final class Tables implements LongSupplier {
    private final String table;

    public Tables() {
        StringBuilder text = new StringBuilder();
        Random random = new Random(5);
        for (int row = 0; row < 10_000; row++) {
            text.append(row)
                    .append(", Town ")
                    .append(random.nextInt(50))
                    .append(" upon the River of Long Names ,")
                    .append(row % 50 == 0 ? "n/a" : random.nextInt(9999))
                    .append('\n');
        }
        table = text.toString();
    }

    @Override
    public long getAsLong() {
        Map<String, Long> totals = new LinkedHashMap<>();
        new BufferedReader(new StringReader(table)).lines().forEach(line -> {
            String[] cells = line.split(",", -1);
            String town = cells[1].strip().toUpperCase(Locale.ROOT).replace("UPON", "ON");
            try {
                totals.merge(town, Long.parseLong(cells[2]) + town.indexOf("NAMES"), Long::sum);
            } catch (NumberFormatException e) {
                totals.merge("unknown", 1L, Long::sum);
            }
        });
        return (long) totals.hashCode() + table.indexOf("Town 50");
    }
}
