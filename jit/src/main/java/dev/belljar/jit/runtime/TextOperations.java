package dev.belljar.jit.runtime;

import static dev.belljar.jit.runtime.BulkOperations.lacks;

import dev.belljar.gc.ObjectLayout;
import jdk.internal.misc.Unsafe;

/**
 * The class library's loops over the characters of strings, eight bytes at a time. Each returns {@link #REFUSED}, with
 * nothing changed, if an array is null or a range is out of bounds. None can collect or throw.
 */
public final class TextOperations {
    public static final long REFUSED = Long.MIN_VALUE;

    private static final Unsafe U = Unsafe.getUnsafe();
    private static final int DATA = ObjectLayout.ARRAY_DATA_OFFSET;
    private static final long LOW_BITS = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;
    private static final long LOW_BYTES = 0x00FF_00FF_00FF_00FFL;
    private static final long LOW_SHORTS = 0x0000_FFFF_0000_FFFFL;

    private static final int MAX_COMPARED_BYTES = 1 << 22;

    private TextOperations() {}

    /** The hash of Latin-1 text, continued from {@code seed}. */
    public static long hash(long bytes, int from, int count, int seed) {
        if (lacks(bytes, 0, from, count)) {
            return REFUSED;
        }
        int hash = seed;
        long at = bytes + DATA + from;
        long end = at + count;
        for (; at + 4 <= end; at += 4) {
            int four = U.getInt(null, at);
            hash = 31 * 31 * 31 * 31 * hash
                    + (31 * 31 * 31 * (four & 0xFF)
                            + 31 * 31 * (four >> 8 & 0xFF)
                            + 31 * (four >> 16 & 0xFF)
                            + (four >>> 24));
        }
        for (; at != end; at++) {
            hash = 31 * hash + (U.getByte(null, at) & 0xFF);
        }
        return hash;
    }

    /** How many bytes come before the first negative one. */
    public static long countPositives(long bytes, int from, int count) {
        if (lacks(bytes, 0, from, count)) {
            return REFUSED;
        }
        // Like every read here that passes the end, this stays inside the heap, and the excess is ignored.
        for (long done = 0; done < count; done += 8) {
            long negatives = U.getLong(null, bytes + DATA + from + done) & HIGH_BITS;
            if (negatives != 0) {
                return Math.min(count, done + (Long.numberOfTrailingZeros(negatives) >> 3));
            }
        }
        return count;
    }

    /** The first index of a Latin-1 character below {@code end}, or -1. */
    public static long indexOf(long bytes, int character, int from, int end) {
        if (lacks(bytes, 0, from, end - from) || character >>> 8 != 0) {
            return REFUSED;
        }
        for (long at = from; at < end; at += 8) {
            long differences = U.getLong(null, bytes + DATA + at) ^ (LOW_BITS * character);
            long matches = (differences - LOW_BITS) & ~differences & HIGH_BITS;
            if (matches != 0) {
                long index = at + (Long.numberOfTrailingZeros(matches) >> 3);
                return index < end ? index : -1;
            }
        }
        return -1;
    }

    /** The first index of Latin-1 text, or -1. A search that meets many false starts is refused, as it could take long. */
    public static long indexOfText(long bytes, int length, long wanted, int wantedLength, int from) {
        if (lacks(bytes, 0, from, length - from) || lacks(wanted, 0, 0, wantedLength) || wantedLength == 0) {
            return REFUSED;
        }
        long firsts = LOW_BITS * (U.getByte(null, wanted + DATA) & 0xFF);
        long lasts = LOW_BITS * (U.getByte(null, wanted + DATA + wantedLength - 1) & 0xFF);
        long patience = MAX_COMPARED_BYTES;
        for (long at = from, end = (long) length - wantedLength; at <= end; at += 8) {
            long start = bytes + DATA + at;
            long differences = (U.getLong(null, start) ^ firsts) | (U.getLong(null, start + wantedLength - 1) ^ lasts);
            for (long matches = (differences - LOW_BITS) & ~differences & HIGH_BITS;
                    matches != 0;
                    matches &= matches - 1) {
                int offset = Long.numberOfTrailingZeros(matches) >> 3;
                long same = 0;
                while (at + offset <= end
                        && same < wantedLength
                        && U.getByte(null, start + offset + same) == U.getByte(null, wanted + DATA + same)) {
                    same++;
                }
                patience -= same;
                if (same == wantedLength || patience < 0) {
                    return same == wantedLength ? at + offset : REFUSED;
                }
            }
        }
        return -1;
    }

    /** Widens Latin-1 bytes to characters. */
    public static long inflate(long from, int fromIndex, long to, int toIndex, int count, int toShift) {
        if (lacks(from, 0, fromIndex, count) || lacks(to, toShift, toIndex, count) || from == to) {
            return REFUSED;
        }
        long source = from + DATA + fromIndex;
        long target = to + DATA + 2L * toIndex;
        long done = 0;
        for (; done + 4 <= count; done += 4) {
            long four = U.getInt(null, source + done) & 0xFFFF_FFFFL;
            four = (four | four << 16) & LOW_SHORTS;
            U.putLong(null, target + 2 * done, (four | four << 8) & LOW_BYTES);
        }
        for (; done != count; done++) {
            U.putChar(null, target + 2 * done, (char) (U.getByte(null, source + done) & 0xFF));
        }
        return 0;
    }

    /** Narrows characters to bytes up to the first that is not Latin-1, and returns how many that were. */
    public static long compress(long from, int fromIndex, long to, int toIndex, int count, int fromShift) {
        if (lacks(from, fromShift, fromIndex, count) || lacks(to, 0, toIndex, count) || from == to) {
            return REFUSED;
        }
        long source = from + DATA + 2L * fromIndex;
        long target = to + DATA + toIndex;
        long done = 0;
        for (long four;
                done + 4 <= count && ((four = U.getLong(null, source + 2 * done)) & ~LOW_BYTES) == 0;
                done += 4) {
            four = (four | four >>> 8) & LOW_SHORTS;
            U.putInt(null, target + done, (int) (four | four >>> 16));
        }
        for (char next; done != count && (next = U.getChar(null, source + 2 * done)) <= 0xFF; done++) {
            U.putByte(null, target + done, (byte) next);
        }
        return done;
    }
}
