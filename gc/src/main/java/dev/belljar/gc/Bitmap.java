package dev.belljar.gc;

import static dev.belljar.gc.RawMemory.UNSAFE;

/** Bits in raw memory. Ranges exclude their end, and a forward search that finds nothing returns that end. */
final class Bitmap {
    private final long address;

    Bitmap(long address) {
        this.address = address;
    }

    long wordAddress(long index) {
        return address + ((index >>> 6) << 3);
    }

    boolean get(long index) {
        return (UNSAFE.getLong(wordAddress(index)) & (1L << index)) != 0;
    }

    long nextSet(long from, long to) {
        return next(from, to, 0);
    }

    long nextClear(long from, long to) {
        return next(from, to, -1);
    }

    /** Looks only at every {@code stride}-th bit. */
    long nextClear(long from, long to, int stride) {
        long comb = 1;
        for (int width = stride; width < Long.SIZE; width *= 2) {
            comb |= comb << width;
        }
        for (long index = from; index < to; ) {
            long wanted = comb << index;
            long clear = wanted & ~UNSAFE.getLong(wordAddress(index));
            if (clear != 0) {
                return Math.min(to, (index & -Long.SIZE) + Long.numberOfTrailingZeros(clear));
            }
            index += (long) Long.bitCount(wanted) * stride;
        }
        return to;
    }

    private long next(long from, long to, long inversion) {
        for (long index = from; index < to; index = nextWord(index)) {
            long bits = (UNSAFE.getLong(wordAddress(index)) ^ inversion) >>> index;
            if (bits != 0) {
                return Math.min(to, index + Long.numberOfTrailingZeros(bits));
            }
        }
        return to;
    }

    /** The end of the last run of set bits, or {@code from}. */
    long endOfSet(long from, long to) {
        for (long end = to; end > from; ) {
            long start = Math.max(from, (end - 1) & -Long.SIZE);
            long bits = UNSAFE.getLong(wordAddress(start)) & mask(start, end);
            if (bits != 0) {
                return nextWord(start) - Long.numberOfLeadingZeros(bits);
            }
            end = start;
        }
        return from;
    }

    long count(long from, long to) {
        if (from >= to) {
            return 0;
        }
        long first = wordAddress(from);
        long last = wordAddress(to - 1);
        long count = Long.bitCount(UNSAFE.getLong(first) & mask(from, to));
        for (long word = first + Long.BYTES; word < last; word += Long.BYTES) {
            count += Long.bitCount(UNSAFE.getLong(word));
        }
        return first == last ? count : count + Long.bitCount(UNSAFE.getLong(last) & mask((to - 1) & -Long.SIZE, to));
    }

    /** How many set bits do not come {@code stride} bits after another in their word. The range is whole words. */
    long countRuns(long from, long to, int stride) {
        long count = 0;
        for (long word = wordAddress(from); word < wordAddress(to); word += Long.BYTES) {
            long bits = UNSAFE.getLong(word);
            count += Long.bitCount(stride < Long.SIZE ? bits & ~(bits << stride) : bits);
        }
        return count;
    }

    void fill(long from, long to, boolean value) {
        for (long index = from; index < to; index = nextWord(index)) {
            long word = wordAddress(index);
            long bits = UNSAFE.getLong(word);
            UNSAFE.putLong(word, value ? bits | mask(index, to) : bits & ~mask(index, to));
        }
    }

    private static long nextWord(long index) {
        return (index | (Long.SIZE - 1)) + 1;
    }

    /** The part of the range that lies in the word of {@code from}. */
    private static long mask(long from, long to) {
        long mask = -1L << from;
        return to < nextWord(from) ? mask & ~(-1L << to) : mask;
    }
}
