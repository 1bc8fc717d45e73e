package dev.belljar.gc;

import static dev.belljar.gc.ObjectLayout.WORD_SHIFT;
import static dev.belljar.gc.RawMemory.UNSAFE;

/**
 * One bit for each word of the heap, set at the first word of each object that has survived a collection. Only a full
 * collection clears them, so between collections a cell is marked exactly if it holds an old object.
 */
final class MarkBits implements Liveness {
    private static final int BYTE_SHIFT = WORD_SHIFT + 3;

    private final long bias;
    private final Bitmap bits;

    MarkBits(Reservation memory) {
        bias = memory.marksAddress - (memory.heapAddress >>> BYTE_SHIFT);
        bits = new Bitmap(bias);
    }

    @Override
    public boolean isLive(long reference) {
        return reference != 0 && bits.get(reference >>> WORD_SHIFT);
    }

    /** Returns whether this call set the mark. {@code shared} says that other threads are marking too. */
    boolean mark(long object, boolean shared) {
        long index = object >>> WORD_SHIFT;
        long word = bits.wordAddress(index);
        long bit = 1L << index;
        long old = UNSAFE.getLong(word);
        if ((old & bit) != 0) {
            return false;
        }
        if (shared) {
            return (UNSAFE.getAndBitwiseOrLong(null, word, bit) & bit) == 0;
        }
        UNSAFE.putLong(word, old | bit);
        return true;
    }

    /** The first marked object in the range, or {@code end}. */
    long nextMarked(long start, long end) {
        return bits.nextSet(start >>> WORD_SHIFT, end >>> WORD_SHIFT) << WORD_SHIFT;
    }

    /** The first unmarked cell of a row of equal cells, or {@code end}. */
    long nextFreeCell(long start, long end, long cellBytes) {
        return bits.nextClear(start >>> WORD_SHIFT, end >>> WORD_SHIFT, (int) (cellBytes >>> WORD_SHIFT)) << WORD_SHIFT;
    }

    long count(long start, long end) {
        return bits.count(start >>> WORD_SHIFT, end >>> WORD_SHIFT);
    }

    /** Roughly how many rows of adjacent survivors there are in whole pages. It errs on the high side. */
    long countRows(long start, long end, long cellBytes) {
        return bits.countRuns(start >>> WORD_SHIFT, end >>> WORD_SHIFT, (int) (cellBytes >>> WORD_SHIFT));
    }

    /** Where the marks of a page lie. */
    long addressOf(long page) {
        return bias + (page >>> BYTE_SHIFT);
    }

    /** Clears whole pages. */
    void clear(long start, long end) {
        RawMemory.zero(bias + (start >>> BYTE_SHIFT), (end - start) >>> BYTE_SHIFT);
    }
}
