package dev.belljar.gc;

import static dev.belljar.gc.ObjectLayout.ARRAY_DATA_OFFSET;
import static dev.belljar.gc.ObjectLayout.ARRAY_LENGTH_OFFSET;
import static dev.belljar.gc.ObjectLayout.OLD;
import static dev.belljar.gc.ObjectLayout.REFERENCE_BYTES;
import static dev.belljar.gc.ObjectLayout.WORD_SHIFT;
import static dev.belljar.gc.RawMemory.UNSAFE;

/**
 * One thread's share of marking. Its stack holds three kinds of work, told apart by the bits above the address: a
 * marked object that is yet to be scanned, a slice of a reference array, and a dirty card.
 */
final class Marker {
    private static final int TAG_SHIFT = 52;
    private static final long ADDRESS_MASK = (1L << TAG_SHIFT) - 1;

    /** A slice's tag is its number of slots. */
    private static final int SLICE_SLOTS = 256;

    private static final long CARD_TAG = SLICE_SLOTS + 1;

    final LongStack work = new LongStack();

    private final ShapeTable shapes;
    private final MarkBits marks;
    private final PageSpace pages;
    private final ReferenceProcessor references;
    private boolean full;
    private boolean shared;

    Marker(ShapeTable shapes, MarkBits marks, PageSpace pages, ReferenceProcessor references) {
        this.shapes = shapes;
        this.marks = marks;
        this.pages = pages;
        this.references = references;
    }

    void configure(boolean fullCollection, boolean othersAreMarking) {
        full = fullCollection;
        shared = othersAreMarking;
    }

    void mark(long reference) {
        if (reference != 0 && marks.mark(reference, shared)) {
            work.push(reference);
        }
    }

    void pushCard(long cardAddress) {
        work.push(cardAddress | CARD_TAG << TAG_SHIFT);
    }

    /** Does up to {@code steps} items of work, and returns whether any is left. */
    boolean advance(int steps) {
        for (int step = 0; step < steps && !work.isEmpty(); step++) {
            long item = work.pop();
            long tag = item >>> TAG_SHIFT;
            if (tag == 0) {
                scanObject(item);
            } else if (tag == CARD_TAG) {
                scanCard(item & ADDRESS_MASK);
            } else {
                scanSlots(item & ADDRESS_MASK, (int) tag);
            }
        }
        return !work.isEmpty();
    }

    private void scanObject(long object) {
        int header = UNSAFE.getInt(object);
        if ((header & OLD) == 0) {
            UNSAFE.putInt(object, header | OLD);
        }
        long record = shapes.recordOf(object);
        if (full) {
            mark(ShapeTable.owner(record));
        }
        switch (ShapeTable.kind(record)) {
            case ShapeTable.PLAIN_INSTANCE -> scanMapped(object, ShapeTable.slotMap(record));
            case ShapeTable.PRIMITIVE_ARRAY -> {}
            case ShapeTable.REFERENCE_ARRAY -> scanArray(object);
            case ShapeTable.SPECIAL_INSTANCE ->
                scanInstance(
                        object,
                        record,
                        references.discover(object, ShapeTable.strength(record)) ? references.referentBit() : 0);
            default -> throw new HeapCorruptionError("A reference leads to a cell that holds no object", object);
        }
    }

    private void scanInstance(long object, long record, long skippedSlots) {
        scanMapped(object, ShapeTable.slotMap(record) & ~skippedSlots);
        for (int word = 1; word < ShapeTable.slotMapWords(record); word++) {
            scanMapped(object + (long) word * ShapeTable.MAP_SPAN_BYTES, ShapeTable.slotMap(record, word));
        }
    }

    private void scanMapped(long base, long slotMap) {
        for (long map = slotMap; map != 0; map &= map - 1) {
            mark(UNSAFE.getLong(base + ((long) Long.numberOfTrailingZeros(map) << WORD_SHIFT)));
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

    private void scanSlots(long first, int count) {
        for (int slot = 0; slot < count; slot++) {
            mark(UNSAFE.getLong(first + ((long) slot << WORD_SHIFT)));
        }
    }

    /** Scans the old objects that overlap a card. Their referents count as strong until a full collection. */
    private void scanCard(long card) {
        Block block = pages.blockAt(card);
        if (block == null || block.oldBytes == 0) {
            return;
        }
        long cardEnd = card + CardTable.CARD_BYTES;
        for (long cell = block.cellContaining(card), end = Math.min(cardEnd, block.cellsEnd);
                cell < end;
                cell += block.cellBytes) {
            if (!marks.isLive(cell) || (UNSAFE.getInt(cell) & OLD) == 0) {
                continue;
            }
            long record = shapes.recordOf(cell);
            if (ShapeTable.kind(record) == ShapeTable.REFERENCE_ARRAY) {
                long first = Math.max(card, cell + ARRAY_DATA_OFFSET);
                scanSlots(first, (int) ((Math.min(cardEnd, cell + shapes.sizeOf(cell)) - first) >> WORD_SHIFT));
            } else {
                scanInstance(cell, record, 0);
            }
        }
    }
}
