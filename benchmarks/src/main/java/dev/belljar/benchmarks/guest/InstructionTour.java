package dev.belljar.benchmarks.guest;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes each kind of instruction both ways: where it succeeds, and where it fails. The host compiles only the paths of the
 * interpreter that its profile has seen, and starts again whenever another is taken. A profile that holds them all spares
 * every later run those restarts.
 */
final class InstructionTour {
    private static final int STEPS = 32;

    private boolean flag;
    private byte tiny;
    private char letter;
    private short small;
    private int whole;
    private long wide;
    private Object reference = "";

    private final byte[] bytes = new byte[2];
    private final char[] chars = new char[2];
    private final short[] shorts = new short[2];
    private final int[] ints = new int[2];
    private final long[] longs = new long[2];
    private final Object[] strings = new String[2];

    private InstructionTour() {}

    static long run() {
        InstructionTour tour = new InstructionTour();
        long sum = 0;
        for (int i = -2; i <= 2; i++) {
            for (int j = -1; j <= 2; j++) {
                sum += integers(i, j) + floats(i, j) + floats(i, Float.NaN) + branches(i, j, i < 0 ? null : tour, tour);
                for (int step = 0; step < STEPS; step++) {
                    try {
                        sum += tour.tryStep(step, i == 0 ? null : tour, j);
                    } catch (RuntimeException expected) {
                        sum++;
                    }
                }
            }
        }
        return sum;
    }

    private static long integers(int i, int j) {
        long x = i;
        long y = j;
        int narrow = (i * j << j >> j >>> j & i | j)
                ^ -i + (byte) i + (char) j + (short) i - j + (i * 3 << 1 >> 1 >>> 1 & 7);
        return (int) ((x * y << j >> j >>> j & x | y) ^ -x + y - x) + (long) narrow + (x < y ? 1 : 0);
    }

    private static long floats(int i, float f) {
        float g = -(i + f) * (f - (float) (long) i) / (float) i;
        double d = -(i + (double) f) * ((double) (long) i - f) / (double) g;
        int order = (g < f ? 1 : 0)
                + (g > f ? 1 : 0)
                + (d < f ? 1 : 0)
                + (d > f ? 1 : 0)
                + (f < i ? 1 : 0)
                + (i > (double) f ? 1 : 0);
        return (long) g + (long) d + (int) g + (int) d + (int) (float) d + order;
    }

    private static int branches(int i, int j, @Nullable Object one, Object other) {
        int count = (i == j ? 1 : 0)
                + (i != j ? 2 : 0)
                + (i < j ? 1 : 0)
                + (i >= j ? 2 : 0)
                + (i > j ? 1 : 0)
                + (i <= j ? 2 : 0);
        count += (i == 1 ? 1 : 0)
                + (i != 1 ? 2 : 0)
                + (i < 1 ? 1 : 0)
                + (i >= 1 ? 2 : 0)
                + (i > 1 ? 1 : 0)
                + (i <= 1 ? 2 : 0);
        count += (one == other ? 1 : 0) + (one != other ? 2 : 0) + (one == null ? 1 : 0) + (one != null ? 2 : 0);
        return count
                + switch (100 * i) {
                    case -100 -> 1;
                    case 100 -> 2;
                    case 10_000 -> 3;
                    default -> one instanceof Serializable ? 4 : 5;
                };
    }

    @SuppressWarnings({"NullAway", "DereferenceWithNullBranch"}) // Null is one of the ways to fail.
    private long tryStep(int step, @Nullable InstructionTour other, int index) {
        return switch (step) {
            case 0 -> (other.flag = index > 0) ? 1 : 0;
            case 1 -> other.tiny;
            case 2 -> other.letter;
            case 3 -> other.small;
            case 4 -> other.whole;
            case 5 -> other.wide + (flag ? 1 : 0);
            case 6 -> other.tiny = 1;
            case 7 -> other.letter = 'a';
            case 8 -> other.whole = small = 1;
            case 9 -> other.wide = 1;
            case 10 -> Objects.hashCode(other.reference = index);
            case 11 -> bytes[index];
            case 12 -> chars[index];
            case 13 -> shorts[index];
            case 14 -> ints[index];
            case 15 -> longs[index];
            case 16 -> bytes[index] = 1;
            case 17 -> chars[index] = 'a';
            case 18 -> ints[index] = 1;
            case 19 -> longs[index] = 1;
            case 20 -> Objects.hashCode(strings[index] = index == 0 ? reference : null);
            case 21 -> whole / index;
            case 22 -> whole % index;
            case 23 -> wide / index;
            case 24 -> wide % index;
            case 25 -> (other == null ? null : ints).length + (long) new long[40 * index].length;
            case 26 -> (other == null ? null : ints)[0];
            case 27 -> ((String) (Object) (index > 0 ? other : null)).length();
            case 28 -> ((Object) other).equals(reference) ? 1 : 0;
            default -> lockTwice(other);
        };
    }

    private static long lockTwice(Object lock) {
        synchronized (lock) {
            synchronized (lock) {
                return 1;
            }
        }
    }
}
