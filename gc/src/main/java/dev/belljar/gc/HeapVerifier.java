package dev.belljar.gc;

import static dev.belljar.gc.ObjectLayout.ARRAY_DATA_OFFSET;
import static dev.belljar.gc.ObjectLayout.OLD;
import static dev.belljar.gc.ObjectLayout.REFERENCE_BYTES;
import static dev.belljar.gc.ObjectLayout.SHAPE_SHIFT;
import static dev.belljar.gc.RawMemory.UNSAFE;

import org.jspecify.annotations.Nullable;

/**
 * Checks the heap's invariants, with the world stopped: a reference leads to the start of a cell that holds a
 * well-formed object, marked objects and no others are old, and an old object's slot that leads to a young one lies in
 * a dirty card.
 */
final class HeapVerifier implements RootVisitor {
    private final ShapeTable shapes;
    private final MarkBits marks;
    private final PageSpace pages;
    private final CardTable cards;

    HeapVerifier(HeapParts heap) {
        shapes = heap.shapes();
        marks = heap.marks();
        pages = heap.pages();
        cards = heap.cards();
    }

    void verifyAll(Mutators mutators) {
        mutators.visitRoots(this, true);
        for (Block block = pages.blockFrom(pages.start); block != null; block = pages.blockFrom(block.end())) {
            verifyOldObjects(block);
        }
    }

    @Override
    public void visit(long root) {
        String problem = root == 0 ? null : problemWith(root);
        if (problem != null) {
            throw new HeapCorruptionError("A root " + problem, root);
        }
    }

    void verifyOldObjects(Block block) {
        for (long cell = block.start; cell < block.cellsEnd; cell += block.cellBytes) {
            if (marks.isLive(cell)) {
                verifyOldObject(cell);
            }
        }
    }

    private void verifyOldObject(long object) {
        String problem = problemWith(object);
        if (problem != null) {
            throw new HeapCorruptionError("A mark " + problem, object);
        }
        long record = shapes.recordOf(object);
        if (ShapeTable.kind(record) == ShapeTable.REFERENCE_ARRAY) {
            for (long slot = object + ARRAY_DATA_OFFSET, end = object + shapes.sizeOf(object);
                    slot < end;
                    slot += REFERENCE_BYTES) {
                verifySlot(object, slot);
            }
            return;
        }
        for (int word = 0; word < ShapeTable.slotMapWords(record); word++) {
            long base = object + (long) word * ShapeTable.MAP_SPAN_BYTES;
            for (long map = ShapeTable.slotMap(record, word); map != 0; map &= map - 1) {
                verifySlot(object, base + (long) Long.numberOfTrailingZeros(map) * REFERENCE_BYTES);
            }
        }
    }

    private void verifySlot(long object, long slot) {
        long target = UNSAFE.getLong(slot);
        if (target == 0) {
            return;
        }
        String problem = problemWith(target);
        if (problem == null && !marks.isLive(target) && !cards.isDirty(slot)) {
            problem = "leads to a young object, but its card is clean,";
        }
        if (problem != null) {
            throw new HeapCorruptionError(
                    "The slot at offset " + (slot - object) + " of an object of shape " + shapeOf(object) + " "
                            + problem,
                    slot);
        }
    }

    private @Nullable String problemWith(long reference) {
        Block block = pages.blockAt(reference);
        if (block == null) {
            return "leads to no block";
        }
        if (reference >= block.cellsEnd || block.cellContaining(reference) != reference) {
            return "leads into the middle of a cell";
        }
        if (!shapes.isDefined(shapeOf(reference))) {
            return "leads to a cell that holds no object";
        }
        long size = shapes.sizeOf(reference);
        if (size <= 0 || size > block.cellBytes) {
            return "leads to an object that does not fit its cell";
        }
        if (marks.isLive(reference) != ((UNSAFE.getInt(reference) & OLD) != 0)) {
            return "leads to an object whose old bit differs from its mark";
        }
        return null;
    }

    private static int shapeOf(long object) {
        return UNSAFE.getInt(object) >>> SHAPE_SHIFT;
    }
}
