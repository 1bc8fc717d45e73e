package dev.belljar.vm.code;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.vm.metadata.ClassRecord;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.ForceInline;

/**
 * The common case of each operation on objects, shared by the interpreter, natives and compiled code. None can collect,
 * block or throw; each says when the caller must take the slow way.
 *
 * <p>The compiler copies this class into the host's boot loader, where its inlining hints count. So it may use only
 * primitives, compile-time constants and the JDK.
 */
public final class FastPaths {
    /** Tags an entry of the held-lock stack whose lock an earlier entry took. */
    public static final int REENTERED = 1;

    private static final Unsafe U = Unsafe.getUnsafe();

    private FastPaths() {}

    @ForceInline
    public static int shapeOf(long object) {
        return U.getInt(null, object) & ObjectLayout.SHAPE_MASK;
    }

    @ForceInline
    public static long recordOf(long env, long object) {
        return U.getLong(null, env + Env.SHAPES) + shapeOf(object);
    }

    /** Whether the array is not null and has this index. */
    @ForceInline
    public static boolean hasElement(long array, int index) {
        return array != 0 && index >= 0 && index < U.getInt(null, array + ObjectLayout.ARRAY_LENGTH_OFFSET);
    }

    /** A zeroed cell of an aligned size up to {@link ObjectLayout#MAX_INLINE_BYTES}, or 0. */
    @ForceInline
    public static long tryAllocate(long env, long sizeBytes) {
        long cursor = cursor(env, sizeBytes);
        long cell = U.getLong(null, cursor);
        return tryBump(cursor, cell, sizeBytes) ? cell : 0;
    }

    @ForceInline
    public static long cursor(long env, long sizeBytes) {
        return env + Env.CURSORS + 2 * sizeBytes;
    }

    /** Moves a cursor past the cell that it points at, unless that would pass its limit. */
    @ForceInline
    public static boolean tryBump(long cursor, long cell, long sizeBytes) {
        if (cell + sizeBytes > U.getLong(null, cursor + 8)) {
            return false;
        }
        U.putLong(null, cursor, cell + sizeBytes);
        return true;
    }

    @ForceInline
    public static long arrayBytes(int length, int elementShift) {
        return (ObjectLayout.ARRAY_DATA_OFFSET + 7 + ((length & 0xFFFF_FFFFL) << elementShift)) & -8;
    }

    @ForceInline
    public static void formatArray(long cell, int shape, int length) {
        U.putLong(null, cell, (long) length << 32 | shape);
        U.storeStoreFence();
    }

    @ForceInline
    public static void storeReference(long env, long holder, long slot, long value) {
        U.putLong(null, slot, value);
        writeBarrier(env, holder, slot);
    }

    @ForceInline
    public static void writeBarrier(long env, long holder, long slot) {
        if ((U.getByte(null, holder) & ObjectLayout.OLD) != 0) {
            U.putByte(
                    null,
                    U.getLong(null, env + Env.CARDS) + (slot >>> ObjectLayout.CARD_SHIFT),
                    ObjectLayout.CARD_DIRTY);
        }
    }

    /** True if the store is known to be legal. False means that it is not, or that nobody has asked yet. */
    @ForceInline
    public static boolean isKnownStorable(long env, long array, long value) {
        if (value == 0) {
            return true;
        }
        long arrayRecord = recordOf(env, array);
        int checkOffset = U.getInt(null, arrayRecord + ClassRecord.ELEMENT_CHECK_OFFSET);
        return U.getInt(null, recordOf(env, value) + checkOffset)
                == U.getInt(null, arrayRecord + ClassRecord.ELEMENT_SHAPE);
    }

    /** The id of the method that a class selects for a resolved method, or 0 if its dispatch table does not say yet. */
    @ForceInline
    public static int dispatch(long record, int resolvedId) {
        long table = U.getLong(null, record + ClassRecord.DISPATCH);
        for (int index = resolvedId; ; index++) {
            long entry = U.getLong(null, (table >>> 16) + ((long) (index & (char) table) << 3));
            if ((int) entry == resolvedId || entry == 0) {
                return (int) (entry >>> 32);
            }
        }
    }

    @ForceInline
    public static int identityHash(long env, long object) {
        return (int) (((object - U.getLong(null, env + Env.HEAP)) + 8) * 0x9E37_79B9_7F4A_7C15L >>> 33);
    }

    /** Takes a lock that is free, or that this thread took last. */
    @ForceInline
    public static boolean tryLock(long env, long object) {
        long top = U.getLong(null, env + Env.LOCKS_TOP);
        if (top == U.getLong(null, env + Env.LOCKS_END)) {
            return false;
        }
        int header = U.getInt(null, object);
        if ((header & ObjectLayout.LOCKED) == 0
                && U.compareAndSetInt(null, object, header, header | ObjectLayout.LOCKED)) {
            U.putLong(null, top, object);
        } else if ((U.getLong(null, top - 8) & ~REENTERED) == object) {
            U.putLong(null, top, object | REENTERED);
        } else {
            return false;
        }
        U.putLong(null, env + Env.LOCKS_TOP, top + 8);
        return true;
    }

    /** Gives up the lock that this thread took last, if nobody waits for it. */
    @ForceInline
    public static boolean tryUnlock(long env, long object) {
        long top = U.getLong(null, env + Env.LOCKS_TOP) - 8;
        long entry = U.getLong(null, top);
        if (entry == object) {
            int header = U.getInt(null, object) & ~ObjectLayout.CONTENDED;
            if (!U.compareAndSetInt(null, object, header, header & ~ObjectLayout.LOCKED)) {
                return false;
            }
        } else if (entry != (object | REENTERED)) {
            return false;
        }
        U.putLong(null, env + Env.LOCKS_TOP, top);
        return true;
    }

    /** What {@code fcmpl} and {@code dcmpl} give. Swapping the operands and negating gives the other two. */
    @ForceInline
    public static int compareLow(double left, double right) {
        return left > right ? 1 : left == right ? 0 : -1;
    }

    /** Like {@link #dispatch}, but it tries one entry only. */
    @ForceInline
    public static int dispatchAtOnce(long record, int resolvedId) {
        long table = U.getLong(null, record + ClassRecord.DISPATCH);
        long entry = U.getLong(null, (table >>> 16) + ((long) (resolvedId & (char) table) << 3));
        return (int) entry == resolvedId ? (int) (entry >>> 32) : 0;
    }
}
