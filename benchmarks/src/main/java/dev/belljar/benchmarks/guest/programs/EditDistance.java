package dev.belljar.benchmarks.guest.programs;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import java.util.function.LongSupplier;

/** Edit distances between many short words and two long texts. */
public final class EditDistance implements LongSupplier {
    private final String text = new BigInteger(6000, new Random(2)).toString(26);

    private static int distance(String from, String to) {
        int[] above = new int[to.length() + 1];
        int[] row = new int[above.length];
        Arrays.setAll(above, column -> column);
        for (int i = 1; i <= from.length(); i++) {
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int change = from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1;
                row[j] = Math.min(above[j - 1] + change, Math.min(above[j], row[j - 1]) + 1);
            }
            int[] spare = above;
            above = row;
            row = spare;
        }
        return above[to.length()];
    }

    @Override
    public long getAsLong() {
        long total = distance(text, new StringBuilder(text).reverse().toString());
        for (int i = 0; i < 5000; i++) {
            total += distance(text.substring(i % 1000, i % 1000 + 8), text.substring(i % 900, i % 900 + 7));
        }
        return total;
    }
}
