import java.util.function.IntBinaryOperator;

/**
 * The data of one call of a generated program. In phase 0 it is tame, so that the compiler bets on it. Each later phase
 * makes more of it odd: aliased, short, null, of another class, or at the limit of its type.
 */
final class Inputs {
    private static final int[] INTS = {
        0, -1, -3, 13, 255, 1 << 30, Integer.MAX_VALUE, Integer.MAX_VALUE - 5, Integer.MIN_VALUE, Integer.MIN_VALUE + 2
    };
    private static final long[] LONGS = {0, -1, 1L << 31, 1L << 32, Long.MAX_VALUE - 2, Long.MIN_VALUE};
    private static final double[] REALS = {-0.0, Double.NaN, Double.POSITIVE_INFINITY, -1e19, 0x1p31, Double.MIN_VALUE};
    private static final IntBinaryOperator[] OPERATORS = {(x, y) -> x + y, Math::max, (x, y) -> x / y, (x, y) -> x ^ y};

    int phase;
    int round;
    int x;
    int y;
    int low;
    int high;
    int step;
    long wide;
    float single;
    double real;
    int[] a;
    int[] b;
    Box p;
    Box q;
    /** Outlives the call, so it grows old. */
    final Box kept;

    Object object;
    Object[] objects;
    Object[] others;
    String text;
    IntBinaryOperator operator;
    final byte[] bytes = {1, -2, 127, -128, 5, 6, 7, 8};
    final short[] shorts = {1, -2, 32767, -32768, 5, 6, 7, 8};
    final char[] chars = {1, 2, 0xFFFF, 0x8000, 5, 6, 7, 8};
    final long[] longs = {1, -2, 1L << 40, 4};
    final double[] doubles = {0.5, -2, 1e10, 0, 5, 6, 7, 8};
    final boolean[] flags = {true, false, false, true};

    private long random;

    Inputs(long seed, int phase, int round, Box kept) {
        random = seed * 1_000_003 + phase * 1009 + round;
        this.phase = phase;
        this.round = round;
        this.kept = kept;
        x = integer(next(8));
        y = integer(1 + next(7));
        low = integer(0);
        high = integer(5 + next(4));
        step = integer(1);
        wide = isOdd() ? LONGS[next(LONGS.length)] : next(1000);
        real = isOdd() ? REALS[next(REALS.length)] : next(100) / 8.0;
        single = (float) (isOdd() ? REALS[next(REALS.length)] : next(100) / 3.0);
        a = array();
        b = isOdd() ? a : isOdd() && isOdd() ? null : array();
        p = new Box(x);
        q = isOdd() ? p : isOdd() && isOdd() ? null : new Box(y);
        p.next = isOdd() ? q : new Box(3);
        object = isOdd() ? new Object[] {null, a, x, "text", new Box[1]}[next(5)] : p;
        objects = isOdd() ? new Box[] {p, q, null, p} : new Object[] {p, q, p, q};
        others = isOdd() ? new Integer[6] : isOdd() ? objects : new Object[6];
        text = isOdd() ? "a\u20acc" : "abcdefgh";
        operator = OPERATORS[next(phase + 1)];
    }

    private int next(int bound) {
        random = (random ^ random >>> 29) * 0x9E3779B97F4A7C15L + 1;
        return (int) (random >>> 33) % bound;
    }

    private boolean isOdd() {
        return next(16) < phase;
    }

    private int integer(int tame) {
        return !isOdd() ? tame : next(2) == 0 ? tame + 1 : INTS[next(INTS.length)];
    }

    private int[] array() {
        int[] array = new int[isOdd() ? next(13) : 8];
        for (int i = 0; i < array.length; i++) {
            array[i] = integer(next(8));
        }
        return array;
    }

    long hash() {
        long hash = Driver.hash(a) + 31 * Driver.hash(b);
        for (int i = 0; i < 8; i++) {
            hash = 31 * hash + bytes[i] + 3 * shorts[i] + 5 * chars[i] + Driver.bits(doubles[i]);
        }
        for (int i = 0; i < 4; i++) {
            hash = 31 * hash + longs[i] + (flags[i] ? 1 : 0) + hash(objects[i]) + 3 * hash(others[i]);
        }
        return hash + hash(p) + 3 * hash(q) + 5 * hash(kept) + 7 * hash(object);
    }

    private static long hash(Object value) {
        if (value instanceof Box box) {
            return box.hash() + (Thread.holdsLock(box) ? 1 : 0);
        }
        return value instanceof int[] array ? Driver.hash(array) : value instanceof Integer number ? number : 0;
    }
}
