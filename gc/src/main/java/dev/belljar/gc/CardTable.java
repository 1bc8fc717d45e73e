package dev.belljar.gc;

import static dev.belljar.gc.ObjectLayout.CARD_DIRTY;
import static dev.belljar.gc.ObjectLayout.CARD_SHIFT;
import static dev.belljar.gc.RawMemory.UNSAFE;

/** One byte for each card of the heap, dirty if an old object's slot in it was written since the last collection. */
final class CardTable {
    static final int CARD_BYTES = 1 << CARD_SHIFT;

    final long bias;

    CardTable(Reservation memory) {
        bias = memory.cardsAddress - (memory.heapAddress >>> CARD_SHIFT);
    }

    void dirty(long start, long bytes) {
        if (bytes > 0) {
            for (long entry = entryOf(start), last = entryOf(start + bytes - 1); entry <= last; entry++) {
                UNSAFE.putByte(entry, CARD_DIRTY);
            }
        }
    }

    boolean isDirty(long address) {
        return UNSAFE.getByte(entryOf(address)) != 0;
    }

    /** Cleans whole pages. */
    void clean(long start, long end) {
        RawMemory.zero(entryOf(start), (end - start) >>> CARD_SHIFT);
    }

    /** Cleans whole pages and hands the cards that were dirty to the marker. A page's cards are one word. */
    void drain(long start, long end, Marker marker) {
        long first = entryOf(start);
        int pages = (int) ((end - start) / PageSpace.PAGE_BYTES);
        for (int page = 0; page < pages; page++) {
            long entries = first + (long) page * Long.BYTES;
            if (UNSAFE.getLong(entries) != 0) {
                drainWord(entries, marker);
            }
        }
    }

    private void drainWord(long entries, Marker marker) {
        for (long entry = entries; entry < entries + Long.BYTES; entry++) {
            if (UNSAFE.getByte(entry) != 0) {
                marker.pushCard((entry - bias) << CARD_SHIFT);
            }
        }
        UNSAFE.putLong(entries, 0);
    }

    private long entryOf(long address) {
        return bias + (address >>> CARD_SHIFT);
    }
}
