package dev.belljar.gc;

import static dev.belljar.gc.RawMemory.UNSAFE;

/**
 * The address space of one heap and its side tables. It is a single allocation, which reads as zeros and takes no
 * memory until it is written.
 */
final class Reservation implements AutoCloseable {
    static final long HUGE_PAGE_BYTES = 2 << 20;

    /** Objects never move, so a large array may find no gap among the others. Spare addresses give it one. */
    private static final int SPARE_FACTOR = 4;

    private static final int TABLES = 6;

    final long heapAddress;
    final long heapBytes;
    final long shapesAddress;
    final long marksAddress;
    final long cardsAddress;
    final long usedPagesAddress;
    final long idlePagesAddress;

    private final long allocation;
    private long next;

    private Reservation(long heapBytes) {
        long markBytes = heapBytes / ObjectLayout.WORD_BYTES / Byte.SIZE;
        long cardBytes = heapBytes >>> ObjectLayout.CARD_SHIFT;
        long pageMapBytes = heapBytes / PageSpace.PAGE_BYTES / Byte.SIZE;
        long tableBytes = ShapeTable.TABLE_BYTES + markBytes + cardBytes + 2 * pageMapBytes;
        allocation = UNSAFE.allocateMemory(heapBytes + tableBytes + TABLES * HUGE_PAGE_BYTES);
        next = allocation;
        this.heapBytes = heapBytes;
        shapesAddress = carve(ShapeTable.TABLE_BYTES);
        marksAddress = carve(markBytes);
        cardsAddress = carve(cardBytes);
        usedPagesAddress = carve(pageMapBytes);
        idlePagesAddress = carve(pageMapBytes);
        heapAddress = carve(heapBytes);
        if (!RecycledMemory.isFresh(allocation)) {
            RecycledMemory.zero(shapesAddress, heapAddress + heapBytes);
        }
    }

    /** Linux refuses one mapping larger than the machine's memory, so the spare addresses are cut to what it allows. */
    static Reservation forHeapOf(long maxBytes) {
        for (int factor = SPARE_FACTOR; ; factor--) {
            try {
                return new Reservation(RawMemory.alignUp(maxBytes * factor, HUGE_PAGE_BYTES));
            } catch (OutOfMemoryError refused) {
                if (factor == 1) {
                    throw new IllegalArgumentException(
                            "Could not reserve enough space for a heap of " + maxBytes + " bytes", refused);
                }
            }
        }
    }

    private long carve(long bytes) {
        long address = RawMemory.alignUp(next, HUGE_PAGE_BYTES);
        next = address + bytes;
        return address;
    }

    @Override
    public void close() {
        UNSAFE.freeMemory(allocation);
    }
}
