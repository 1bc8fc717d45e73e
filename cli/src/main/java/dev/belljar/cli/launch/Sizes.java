package dev.belljar.cli.launch;

/** Reads sizes such as {@code 512k} and {@code 2G}. */
final class Sizes {
    private static final String UNITS = "kmgt";

    private Sizes() {}

    static long parse(String text) {
        int unit = text.isEmpty() ? -1 : UNITS.indexOf(Character.toLowerCase(text.charAt(text.length() - 1)));
        String digits = unit < 0 ? text : text.substring(0, text.length() - 1);
        try {
            long count = Long.parseLong(digits);
            if (Character.isDigit(digits.charAt(0))) {
                return Math.multiplyExact(count, 1L << (10 * (unit + 1)));
            }
        } catch (NumberFormatException | ArithmeticException e) {
            throw notASize(text);
        }
        throw notASize(text);
    }

    private static IllegalArgumentException notASize(String text) {
        return new IllegalArgumentException("'" + text + "' is not a size such as 65536, 512k, 64m or 2g");
    }
}
