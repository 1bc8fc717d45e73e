package dev.belljar.vm.gate;

import java.nio.charset.Charset;

/** Converts between text and the bytes that the operating system keeps for names, arguments and variables. */
public final class NativeText {
    private static final Charset CHARSET = Charset.forName(System.getProperty("sun.jnu.encoding"));

    private NativeText() {}

    public static byte[] encode(String text) {
        return text.getBytes(CHARSET);
    }

    public static String decode(byte[] bytes) {
        return new String(bytes, CHARSET);
    }
}
