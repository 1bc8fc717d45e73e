package dev.belljar.gc;

import static dev.belljar.gc.ObjectLayout.ARRAY_DATA_OFFSET;
import static dev.belljar.gc.ObjectLayout.ARRAY_LENGTH_OFFSET;
import static dev.belljar.gc.ObjectLayout.OLD;
import static dev.belljar.gc.ObjectLayout.REFERENCE_BYTES;
import static dev.belljar.gc.ObjectLayout.SHAPE_MASK;
import static dev.belljar.gc.ObjectLayout.WORD_SHIFT;
import static dev.belljar.gc.RawMemory.UNSAFE;

/**
 * One thread's share of marking. Its stack holds three kinds of work, told apart by the bits above the address: a
 * marked object that is yet to be scanned, a slice of a reference array, and a dirty card.
 *
 * <p>Java cannot prefetch, so the marker pops a batch of objects and touches all their headers before it scans any.
 * The processor then overlaps the cache misses.
 */
final class Marker {
    private static final int BATCH = 64;

    private static final int TAG_SHIFT = 52;
    private static final long ADDRESS_MASK = (1L << TAG_SHIFT) - 1;

    /** A slice's tag is its number of slots. */
    private static final int SLICE_SLOTS = 256;

    private static final long CARD_TAG = SLICE_SLOTS + 1;

    /** What scanning one plain instance can push: a word's worth of slots, and the owner of its shape. */
    private static final int PUSHES_PER_INSTANCE = Long.SIZE + 1;

    /** Keeps two markers' batches out of each other's cache lines. */
    private static final int PADDING = 16;

    final MarkStack work = new MarkStack();

    private final ShapeTable shapes;
    private final MarkBits marks;
    private final PageSpace pages;
    private final ReferenceProcessor references;
    private final long[] batch = new long[PADDING + BATCH + PADDING];
    private boolean full;
    private boolean shared;

    Marker(HeapParts heap, ReferenceProcessor references) {
        shapes = heap.shapes();
        marks = heap.marks();
        pages = heap.pages();
        this.references = references;
    }

    void configure(boolean fullCollection, boolean othersAreMarking) {
        full = fullCollection;
        shared = othersAreMarking;
    }

    void mark(long reference) {
        work.reserve(1);
        work.top = mark(reference, work.top);
    }

    private long mark(long reference, long top) {
        if (reference == 0 || !marks.mark(reference, shared)) {
            return top;
        }
        UNSAFE.putLong(top, reference);
        return top + Long.BYTES;
    }

    void pushCard(long cardAddress) {
        work.push(cardAddress | CARD_TAG << TAG_SHIFT);
    }

    /** Does about {@code steps} objects' worth of work, and returns whether any is left. */
    boolean advance(int steps) {
        int done = 0;
        while (done < steps && !work.isEmpty()) {
            done += scanBatch();
        }
        return !work.isEmpty();
    }

    private int scanBatch() {
        work.reserve(BATCH * PUSHES_PER_INSTANCE);
        long[] objects = batch;
        long top = work.top;
        int end = PADDING + (int) Math.min(BATCH, work.size());
        int index = PADDING;
        for (; index < end; index++) {
            long item = UNSAFE.getLong(top - Long.BYTES);
            if (item > ADDRESS_MASK) {
                break;
            }
            top -= Long.BYTES;
            objects[index] = item;
            int header = UNSAFE.getInt(item);
            if ((header & OLD) == 0) {
                UNSAFE.putInt(item, header | OLD);
            }
        }
        int count = index - PADDING;
        if (count == 0) {
            return scanRange(work.pop());
        }
        long records = shapes.baseAddress();
        while (--index >= PADDING) {
            long object = objects[index];
            long record = records + (UNSAFE.getInt(object) & SHAPE_MASK);
            if (full) {
                top = mark(ShapeTable.owner(record), top);
            }
            byte kind = ShapeTable.kind(record);
            if (kind == ShapeTable.PLAIN_INSTANCE) {
                top = scanMapped(object, ShapeTable.slotMap(record), top);
            } else if (kind != ShapeTable.PRIMITIVE_ARRAY) {
                work.top = top;
                scanUnusual(object, record);
                work.reserve(BATCH * PUSHES_PER_INSTANCE);
                top = work.top;
            }
        }
        work.top = top;
        return count;
    }

    private long scanMapped(long base, long slotMap, long stackTop) {
        long top = stackTop;
        for (long map = slotMap; map != 0; map &= map - 1) {
            top = mark(UNSAFE.getLong(base + ((long) Long.numberOfTrailingZeros(map) << WORD_SHIFT)), top);
        }
        return top;
    }

    private void scanUnusual(long object, long record) {
        switch (ShapeTable.kind(record)) {
            case ShapeTable.REFERENCE_ARRAY -> scanArray(object);
            case ShapeTable.SPECIAL_INSTANCE -> {
                boolean discovered = references.discover(object, ShapeTable.strength(record));
                scanInstance(object, record, discovered ? references.referentBit() : 0);
            }
            default -> throw new HeapCorruptionError("A reference leads to a cell that holds no object", object);
        }
    }

    private void scanInstance(long object, long record, long skippedSlots) {
        for (int word = 0; word < ShapeTable.slotMapWords(record); word++) {
            long map = ShapeTable.slotMap(record, word) & ~(word == 0 ? skippedSlots : 0);
            work.reserve(Long.SIZE);
            work.top = scanMapped(object + (long) word * ShapeTable.MAP_SPAN_BYTES, map, work.top);
        }
    }

    private void scanArray(long array) {
        long slots = array + ARRAY_DATA_OFFSET;
        int length = UNSAFE.getInt(array + ARRAY_LENGTH_OFFSET);
        for (; length > SLICE_SLOTS; length -= SLICE_SLOTS, slots += SLICE_SLOTS * REFERENCE_BYTES) {
            work.push(slots | (long) SLICE_SLOTS << TAG_SHIFT);
        }
        scanSlots(slots, length);
    }

    private int scanRange(long item) {
        int tag = (int) (item >>> TAG_SHIFT);
        if (tag == CARD_TAG) {
            scanCard(item & ADDRESS_MASK);
        } else {
            scanSlots(item & ADDRESS_MASK, tag);
        }
        return BATCH;
    }

    private void scanSlots(long first, int count) {
        work.reserve(SLICE_SLOTS);
        long top = work.top;
        for (int slot = 0; slot < count; slot++) {
            top = mark(UNSAFE.getLong(first + ((long) slot << WORD_SHIFT)), top);
        }
        work.top = top;
    }

    /** Scans the old objects that overlap a card. Their referents count as strong until a full collection. */
    private void scanCard(long card) {
        Block block = pages.blockAt(card);
        if (block == null || block.oldBytes == 0) {
            return;
        }
        long cardEnd = card + CardTable.CARD_BYTES;
        long end = Math.min(cardEnd, block.cellsEnd);
        for (long cell = block.cellContaining(card); cell < end; cell += block.cellBytes) {
            if (marks.isLive(cell) && (UNSAFE.getInt(cell) & OLD) != 0) {
                scanOldObject(cell, card, cardEnd);
            }
        }
    }

    private void scanOldObject(long object, long card, long cardEnd) {
        long record = shapes.recordOf(object);
        if (ShapeTable.kind(record) == ShapeTable.REFERENCE_ARRAY) {
            long first = Math.max(card, object + ARRAY_DATA_OFFSET);
            scanSlots(first, (int) ((Math.min(cardEnd, object + shapes.sizeOf(object)) - first) >> WORD_SHIFT));
        } else {
            scanInstance(object, record, 0);
        }
    }
}
