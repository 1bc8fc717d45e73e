package dev.belljar.jit.runtime;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.gc.ThreadAllocator;
import dev.belljar.vm.code.Env;
import dev.belljar.vm.code.FastPaths;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.ForceInline;

/**
 * Small operations of compiled code that are clearer in Java than in bytecode. Like {@link FastPaths}, this class is copied
 * into the host's boot loader, so it may use only that class, primitives, compile-time constants and the JDK.
 */
public final class Inlined {
    private static final Unsafe U = Unsafe.getUnsafe();

    private Inlined() {}

    @ForceInline
    public static int shapeOr(long object, int ifNull) {
        return object == 0 ? ifNull : FastPaths.shapeOf(object);
    }

    @ForceInline
    public static int identityHash(long env, long object) {
        return object == 0 ? 0 : FastPaths.identityHash(env, object);
    }

    /** Writes a frame's site word, and returns the end of the frame. */
    @ForceInline
    public static long suspend(long frame, int frameBytes, int siteWord) {
        U.putLong(null, frame + frameBytes - 8, siteWord);
        return frame + frameBytes;
    }

    @ForceInline
    public static long limit(long env) {
        return U.getLong(null, env + Env.LIMIT);
    }

    @ForceInline
    public static long fuel(long env) {
        return U.getLong(null, env + Env.FUEL);
    }

    @ForceInline
    public static void setFuel(long env, long left) {
        U.putLong(null, env + Env.FUEL, left);
    }

    /** The host must not move this one out of a loop. */
    @ForceInline
    public static long freshLimit(long env) {
        return U.getLongOpaque(null, env + Env.LIMIT);
    }

    @ForceInline
    public static void spill(long frame, int offset, long a) {
        U.putLong(null, frame + offset, a);
    }

    @ForceInline
    public static void spill(long frame, int offset, long a, long b) {
        U.putLong(null, frame + offset, a);
        U.putLong(null, frame + offset + 8, b);
    }

    @ForceInline
    public static void spill(long frame, int offset, long a, long b, long c) {
        U.putLong(null, frame + offset, a);
        U.putLong(null, frame + offset + 8, b);
        U.putLong(null, frame + offset + 16, c);
    }

    @ForceInline
    public static void spill(long frame, int offset, long a, long b, long c, long d) {
        U.putLong(null, frame + offset, a);
        U.putLong(null, frame + offset + 8, b);
        U.putLong(null, frame + offset + 16, c);
        U.putLong(null, frame + offset + 24, d);
    }

    /** Where the next instance of a size would go. */
    @ForceInline
    public static long nextInstance(long env, int sizeBytes) {
        return U.getLong(null, instanceCursor(env, sizeBytes));
    }

    @ForceInline
    private static long instanceCursor(long env, int sizeBytes) {
        return sizeBytes <= ObjectLayout.MAX_UNZEROED_BYTES
                ? FastPaths.cursor(env, sizeBytes) + ThreadAllocator.UNZEROED_CURSORS
                : FastPaths.cursor(env, sizeBytes);
    }

    /** Takes the cell that {@link #nextInstance} gave, if it is free, and zeroes the words whose bits are set. */
    @ForceInline
    public static boolean tryNew(long cell, long env, int shape, int sizeBytes, int wordsToZero) {
        if (!FastPaths.tryBump(instanceCursor(env, sizeBytes), cell, sizeBytes)) {
            return false;
        }
        U.putLong(null, cell, shape);
        if (wordsToZero != 0) {
            zeroWords(cell, wordsToZero);
        }
        return true;
    }

    /** The bits are constant, so the host keeps only the stores. A loop would cost it far more to compile. */
    @ForceInline
    private static void zeroWords(long cell, int words) {
        if ((words & 1 << 1) != 0) {
            U.putLong(null, cell + 8, 0);
        }
        if ((words & 1 << 2) != 0) {
            U.putLong(null, cell + 16, 0);
        }
        if ((words & 1 << 3) != 0) {
            U.putLong(null, cell + 24, 0);
        }
        if ((words & 1 << 4) != 0) {
            U.putLong(null, cell + 32, 0);
        }
        if ((words & 1 << 5) != 0) {
            U.putLong(null, cell + 40, 0);
        }
        if ((words & 1 << 6) != 0) {
            U.putLong(null, cell + 48, 0);
        }
        if ((words & 1 << 7) != 0) {
            U.putLong(null, cell + 56, 0);
        }
    }

    /** 0 if the slow path is needed. */
    @ForceInline
    public static long tryNewArray(long env, int shape, int elementShift, int length) {
        long sizeBytes = FastPaths.arrayBytes(length, elementShift);
        long cell = sizeBytes > ObjectLayout.MAX_INLINE_BYTES ? 0 : FastPaths.tryAllocate(env, sizeBytes);
        if (cell != 0) {
            FastPaths.formatArray(cell, shape, length);
        }
        return cell;
    }

    @ForceInline
    public static void storeReference(long env, long holder, long offset, long value) {
        FastPaths.storeReference(env, holder, holder + offset, value);
    }

    @ForceInline
    public static void storeVolatileReference(long env, long holder, long offset, long value) {
        U.putLongVolatile(null, holder + offset, value);
        FastPaths.writeBarrier(env, holder, holder + offset);
    }

    /** Script engines keep whole numbers in doubles, and the general remainder is slow. */
    @ForceInline
    public static double remainder(double dividend, double divisor) {
        long whole = (long) dividend;
        int wholeDivisor = (int) divisor;
        return whole > 0 && whole != Long.MAX_VALUE && whole == dividend && wholeDivisor > 0 && wholeDivisor == divisor
                ? whole % wholeDivisor
                : dividend % divisor;
    }

    /** Not negative if the loop does not run, or if both indexes are in bounds. */
    @ForceInline
    public static long rangeMargin(long span, long first, long last, int length) {
        return (first | last | (length - 1L - first) | (length - 1L - last)) & ~span;
    }

    /** Tells the host the range of a value that is in it already. */
    @ForceInline
    public static int within(int value, int cap) {
        return Math.min(Math.max(value, -cap), cap);
    }

    @ForceInline
    public static boolean compareAndSetInt(long base, long offset, int expected, int value) {
        return U.compareAndSetInt(null, base + offset, expected, value);
    }

    @ForceInline
    public static boolean compareAndSetLong(long base, long offset, long expected, long value) {
        return U.compareAndSetLong(null, base + offset, expected, value);
    }

    @ForceInline
    public static int compareAndExchangeInt(long base, long offset, int expected, int value) {
        return U.compareAndExchangeInt(null, base + offset, expected, value);
    }

    @ForceInline
    public static long compareAndExchangeLong(long base, long offset, long expected, long value) {
        return U.compareAndExchangeLong(null, base + offset, expected, value);
    }

    @ForceInline
    public static long compareAndExchangeReference(long env, long base, long offset, long expected, long value) {
        long found = U.compareAndExchangeLong(null, base + offset, expected, value);
        FastPaths.writeBarrier(env, base, base + offset);
        return found;
    }

    @ForceInline
    public static int getAndAddInt(long base, long offset, int delta) {
        return U.getAndAddInt(null, base + offset, delta);
    }

    @ForceInline
    public static long getAndAddLong(long base, long offset, long delta) {
        return U.getAndAddLong(null, base + offset, delta);
    }
}
