package dev.belljar.cli.support;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes times such as {@code 500ms}, {@code 1.5s} and {@code 2m}. A bare number is seconds. */
public final class Durations {
    private static final Pattern FORM = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?)(ms|s|m|h|)");
    private static final Map<String, Integer> MILLIS =
            Map.of("ms", 1, "", 1000, "s", 1000, "m", 60_000, "h", 3_600_000);

    private Durations() {}

    public static Duration parse(String text) {
        Matcher parts = FORM.matcher(text);
        long millis = parts.matches()
                ? Math.round(Double.parseDouble(parts.group(1)) * MILLIS.getOrDefault(parts.group(2), 0))
                : 0;
        if (millis == 0) {
            throw new IllegalArgumentException("'" + text + "' is not a time such as 500ms, 1.5s or 2m");
        }
        return Duration.ofMillis(millis);
    }

    public static String describe(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3).stripTrailingZeros().toPlainString() + "s";
    }
}
