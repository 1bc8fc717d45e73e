package dev.belljar.cli.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Writes numbers for people: three significant digits, in any locale. */
final class Figures {
    private Figures() {}

    static String number(double value) {
        return value >= 100
                ? String.format(Locale.ROOT, "%,.0f", value)
                : BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString();
    }

    static String ratio(double value) {
        return number(value) + "x";
    }

    static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", share * 100);
    }

    static String seconds(double value) {
        return value < 1 ? number(value * 1000) + " ms" : number(value) + " s";
    }

    static String bytes(double value) {
        return String.format(Locale.ROOT, "%,.0f", value);
    }
}
