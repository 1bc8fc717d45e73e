package dev.belljar.cli.report;

import java.util.Locale;

/** Writes numbers for people: three significant digits, in any locale. */
final class Figures {
    private Figures() {}

    static String number(double value) {
        if (value >= 100) {
            return String.format(Locale.ROOT, "%,.0f", value);
        }
        return value < 1e-4 ? String.format(Locale.ROOT, "%.2e", value) : String.format(Locale.ROOT, "%.3g", value);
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
