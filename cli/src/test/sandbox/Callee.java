import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Something for a host to call. */
public class Callee {
    private int total;

    Callee(int start) {
        total = start;
    }

    int add(int amount) {
        return total += amount;
    }

    Callee twin() {
        return new Callee(total);
    }

    int sum(Callee other) {
        return total + other.total;
    }

    static Object same(Object value) {
        return value;
    }

    static String all(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text) {
        return List.of(z, b, c, s, i, j, f, d, text).toString();
    }

    static String pick(int value) {
        return "int";
    }

    static String pick(double value) {
        return "double";
    }

    static String pick(Object value) {
        return "Object";
    }

    static String pick(CharSequence value) {
        return "CharSequence";
    }

    static String pick(int[] value) {
        return "int[]";
    }

    private static void secret() {}

    static void fail(String message) {
        throw new IllegalStateException(message, new ArithmeticException("cause"));
    }

    static void exit(int status) {
        System.exit(status);
    }

    static void collect() {
        System.gc();
    }

    static IntUnaryOperator adder(int amount) {
        return value -> value + amount;
    }

    static String[] repeated(int count) {
        String[] texts = new String[count];
        Arrays.fill(texts, "x".repeat(1 << 20));
        return texts;
    }

    static native long fromHost(int number, String text, Object other);

    static native void unbound();

    static native boolean areSame(Object first, Object second);

    static boolean passTwice(Object value) {
        return areSame(value, value);
    }

    static class Base<T> {
        String take(T value) {
            return "overridden";
        }
    }

    static class Derived extends Base<String> {
        @Override
        String take(String value) {
            return "override";
        }
    }

    /** Maps a file again and again, and keeps the buffers or drops them. */
    static int map(String name, int count, boolean keep) throws Exception {
        List<Object> kept = new ArrayList<>();
        try (FileChannel file = FileChannel.open(Path.of(name))) {
            // The library gives its cleaner only a moment, which on a busy machine may not do.
            int retries = keep ? 0 : 200;
            while (kept.size() < count) {
                try {
                    Object buffer = file.map(FileChannel.MapMode.READ_ONLY, 0, 1);
                    kept.add(keep ? buffer : null);
                } catch (IOException full) {
                    if (retries-- == 0) {
                        throw full;
                    }
                }
            }
        }
        return kept.size();
    }

    static long askHost(int number) {
        return fromHost(number, "text", new Callee(number)) + 1;
    }

    static String copy(String from, String to) throws Exception {
        try (java.io.InputStream in = new java.io.FileInputStream(from)) {
            Files.copy(in, Path.of(to));
        }
        return new java.io.File(to).getParent() + " " + Files.size(Path.of(to));
    }
}
