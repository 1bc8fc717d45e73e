package dev.belljar.gc;

import static dev.belljar.gc.ObjectLayout.ARRAY_DATA_OFFSET;
import static dev.belljar.gc.ObjectLayout.MAX_INLINE_BYTES;
import static dev.belljar.gc.ObjectLayout.WORD_SHIFT;
import static dev.belljar.gc.PageSpace.PAGE_BYTES;

/**
 * The cell sizes. Up to 256 bytes every multiple of 8 is a class. Above that there are eight classes to each doubling,
 * so a cell wastes less than an eighth, and each is a round size plus an array header, so buffers fit exactly.
 */
final class SizeClasses {
    /** The class of an object that is too large for any other, and has pages to itself. */
    static final int LARGE = 0;

    private static final int STEP_SHIFT = 3;
    private static final int STEPS = 1 << STEP_SHIFT;
    private static final int DOUBLINGS = 6;
    private static final int INLINE_SHIFT = 8;
    private static final int FIRST_MEDIUM = (MAX_INLINE_BYTES >>> WORD_SHIFT) + 1;

    static final int COUNT = FIRST_MEDIUM + STEPS * DOUBLINGS + 1;
    static final int MAX_CELL_BYTES = (MAX_INLINE_BYTES << DOUBLINGS) + ARRAY_DATA_OFFSET;

    private static final int INLINE_BLOCK_PAGES = 8;
    /** Each block starts at the same cache set, so small ones would crowd the rows of a matrix into a few sets. */
    private static final int MIN_MEDIUM_BLOCK_PAGES = 16;

    private static final int BLOCK_WASTE_DIVISOR = 16;

    private SizeClasses() {}

    static int of(int alignedBytes) {
        if (alignedBytes <= MAX_INLINE_BYTES + ARRAY_DATA_OFFSET) {
            return alignedBytes >>> WORD_SHIFT;
        }
        int lastByte = alignedBytes - ARRAY_DATA_OFFSET - 1;
        int magnitude = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(lastByte);
        int step = (lastByte >>> (magnitude - STEP_SHIFT)) - STEPS;
        return FIRST_MEDIUM + (magnitude - INLINE_SHIFT) * STEPS + step + 1;
    }

    static int cellBytes(int sizeClass) {
        if (sizeClass < FIRST_MEDIUM) {
            return sizeClass << WORD_SHIFT;
        }
        int steps = sizeClass - FIRST_MEDIUM;
        return ((STEPS + steps % STEPS) << (INLINE_SHIFT - STEP_SHIFT + steps / STEPS)) + ARRAY_DATA_OFFSET;
    }

    /** The size of a class's blocks, chosen to leave little after the last cell. */
    static int blockPages(int sizeClass) {
        int cellBytes = cellBytes(sizeClass);
        int pages = sizeClass < FIRST_MEDIUM ? INLINE_BLOCK_PAGES : MIN_MEDIUM_BLOCK_PAGES;
        while (pages * PAGE_BYTES % cellBytes > pages * PAGE_BYTES / BLOCK_WASTE_DIVISOR) {
            pages++;
        }
        return pages;
    }
}
