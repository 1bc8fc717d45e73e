package dev.belljar.jit.runtime;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.metadata.ClassRecord;
import jdk.internal.misc.Unsafe;

/** Loops over whole arrays, which the host compiles once for all their callers. None can collect or throw. */
public final class BulkOperations {
    private static final Unsafe U = Unsafe.getUnsafe();
    private static final int DATA = ObjectLayout.ARRAY_DATA_OFFSET;

    private BulkOperations() {}

    static int length(long array) {
        return U.getInt(null, array + ObjectLayout.ARRAY_LENGTH_OFFSET);
    }

    /** Whether the array is null or has no such range. */
    static boolean lacks(long array, int from, int count) {
        return lacks(array, 0, from, count);
    }

    /** The shift is 1 where a byte array holds two-byte characters. */
    static boolean lacks(long array, int shift, int from, int count) {
        return array == 0 || (from | count) < 0 || count > (length(array) >> shift) - from;
    }

    /** Copies between arrays with elements of this size. False, with nothing copied, if the arguments are wrong. */
    public static boolean tryCopyPrimitives(int shift, long from, int fromIndex, long to, int toIndex, int count) {
        if (lacks(from, fromIndex, count) || lacks(to, toIndex, count)) {
            return false;
        }
        U.copyMemory(
                null,
                from + DATA + ((long) fromIndex << shift),
                null,
                to + DATA + ((long) toIndex << shift),
                (long) count << shift);
        return true;
    }

    /** Does what {@link System#arraycopy} does. If it returns false, that method is to start afresh. */
    public static boolean tryCopy(long env, long from, int fromIndex, long to, int toIndex, int count) {
        if (from == 0 || to == 0) {
            return false;
        }
        long fromRecord = FastPaths.recordOf(env, from);
        long toRecord = FastPaths.recordOf(env, to);
        int shift = U.getByte(null, toRecord + ClassRecord.ELEMENT_SHIFT);
        if (shift < 0) {
            return false;
        }
        if (fromRecord != toRecord
                && U.getInt(null, fromRecord + U.getInt(null, toRecord + ClassRecord.CHECK_OFFSET))
                        != FastPaths.shapeOf(to)) {
            return U.getInt(null, fromRecord + ClassRecord.ELEMENT_SHAPE) != 0
                    && U.getInt(null, toRecord + ClassRecord.ELEMENT_SHAPE) != 0
                    && tryCopyChecked(env, from, fromIndex, to, toIndex, count);
        }
        if (!tryCopyPrimitives(shift, from, fromIndex, to, toIndex, count)) {
            return false;
        }
        if (count > 0
                && U.getInt(null, toRecord + ClassRecord.ELEMENT_SHAPE) != 0
                && (U.getInt(null, to) & ObjectLayout.OLD) != 0) {
            long first = to + DATA + ((long) toIndex << shift);
            long last = first + ((count - 1L) << shift);
            for (long slot = first; slot < last; slot += 1 << ObjectLayout.CARD_SHIFT) {
                FastPaths.writeBarrier(env, to, slot);
            }
            FastPaths.writeBarrier(env, to, last);
        }
        return true;
    }

    /** The arrays differ in type, so they are two, and what has been copied can be copied again. */
    private static boolean tryCopyChecked(long env, long from, int fromIndex, long to, int toIndex, int count) {
        if (lacks(from, fromIndex, count) || lacks(to, toIndex, count)) {
            return false;
        }
        for (long i = 0; i < count; i++) {
            long value = U.getLong(null, from + DATA + (fromIndex + i) * Long.BYTES);
            if (!FastPaths.isKnownStorable(env, to, value)) {
                return false;
            }
            FastPaths.storeReference(env, to, to + DATA + (toIndex + i) * Long.BYTES, value);
        }
        return true;
    }

    public static void copyMemory(long from, long fromOffset, long to, long toOffset, long bytes) {
        U.copyMemory(null, from + fromOffset, null, to + toOffset, bytes);
    }

    /** Compares byte arrays by words. The padding after the last element is always zero. */
    public static boolean sameBytes(long one, long other) {
        int length = length(one);
        if (length != length(other)) {
            return false;
        }
        for (long offset = DATA; offset < DATA + (long) length; offset += Long.BYTES) {
            if (U.getLong(null, one + offset) != U.getLong(null, other + offset)) {
                return false;
            }
        }
        return true;
    }
}
