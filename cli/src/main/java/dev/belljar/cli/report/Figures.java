package dev.belljar.cli.report;

import java.util.Locale;

/** Writes numbers for people: three significant digits, in any locale. */
public final class Figures {
    private Figures() {}

    public static String number(double value) {
        if (value >= 100 || value == 0) {
            return String.format(Locale.ROOT, "%,.0f", value);
        }
        return value < 1e-4 ? String.format(Locale.ROOT, "%.2e", value) : String.format(Locale.ROOT, "%.3g", value);
    }

    public static String ratio(double value) {
        return number(value) + "x";
    }

    public static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", share * 100);
    }

    public static String seconds(double value) {
        return value < 1 ? number(value * 1000) + " ms" : number(value) + " s";
    }

    public static String bytes(double value) {
        return String.format(Locale.ROOT, "%,.0f", value);
    }
}
