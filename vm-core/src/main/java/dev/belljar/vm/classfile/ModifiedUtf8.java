package dev.belljar.vm.classfile;

import java.nio.charset.StandardCharsets;

/** The text encoding of class files (JVMS 4.4.7). */
public final class ModifiedUtf8 {
    private static final char REPLACEMENT = 0xFFFD;

    private ModifiedUtf8() {}

    /** Never fails, so that an error can quote text that has not been checked yet. */
    public static String decode(byte[] bytes, int start, int length) {
        String ascii = new String(bytes, start, length, StandardCharsets.US_ASCII);
        if (ascii.indexOf(REPLACEMENT) < 0) {
            return ascii;
        }
        StringBuilder text = new StringBuilder(length);
        int end = start + length;
        int at = start;
        while (at < end) {
            int width = widthAt(bytes, at, end);
            text.append(charAt(bytes, at, width));
            at += Math.max(width, 1);
        }
        return text.toString();
    }

    /** Files before Java 1.4 may spend more bytes on a character than it needs. */
    static boolean isValid(byte[] bytes, int start, int length, boolean overlongAllowed) {
        int end = start + length;
        int at = start;
        while (at < end) {
            if (bytes[at] > 0) {
                at++;
                continue;
            }
            int width = widthAt(bytes, at, end);
            char value = charAt(bytes, at, width);
            boolean shortest = width == 2 ? value == 0 || value >= 0x80 : value >= 0x800;
            if (width < 2 || !(shortest || overlongAllowed)) {
                return false;
            }
            at += width;
        }
        return true;
    }

    /** The number of bytes in the character that starts here, or 0 if none does. */
    private static int widthAt(byte[] bytes, int at, int end) {
        int lead = bytes[at] & 0xFF;
        if (lead < 0x80) {
            return 1;
        }
        if (lead < 0xC0 || lead >= 0xF0) {
            return 0;
        }
        int width = lead < 0xE0 ? 2 : 3;
        for (int i = at + 1; i < at + width; i++) {
            if (i >= end || (bytes[i] & 0xC0) != 0x80) {
                return 0;
            }
        }
        return width;
    }

    private static char charAt(byte[] bytes, int at, int width) {
        return switch (width) {
            case 1 -> (char) bytes[at];
            case 2 -> (char) ((bytes[at] & 0x1F) << 6 | (bytes[at + 1] & 0x3F));
            case 3 -> (char) ((bytes[at] & 0x0F) << 12 | (bytes[at + 1] & 0x3F) << 6 | (bytes[at + 2] & 0x3F));
            default -> REPLACEMENT;
        };
    }
}
