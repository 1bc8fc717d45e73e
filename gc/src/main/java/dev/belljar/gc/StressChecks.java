package dev.belljar.gc;

import static dev.belljar.gc.RawMemory.UNSAFE;

import java.util.List;

/** What a stressed heap does around each collection. The work is in proportion to the collection's own. */
final class StressChecks {
    /** As a header it has no shape, and as a reference it leads nowhere. */
    static final long POISON = 0xDEADBEEF_000000D8L;

    /** How much of the old generation is checked for missed barriers before each collection, in rotation. */
    private static final long WINDOW_BYTES = 512 << 10;

    private final HeapVerifier verifier;
    private final MarkBits marks;
    private final PageSpace pages;
    private long window;
    private long credit;

    StressChecks(HeapParts heap) {
        verifier = new HeapVerifier(heap);
        marks = heap.marks();
        pages = heap.pages();
        window = pages.start;
    }

    void verifySample(Mutators mutators, boolean full) {
        mutators.visitRoots(verifier, full);
        // A block larger than the window runs up a debt, which later collections pay off.
        for (credit += WINDOW_BYTES; credit > 0; ) {
            Block block = pages.blockAt(window);
            block = block != null ? block : pages.blockFrom(window);
            if (block == null) {
                window = pages.start;
                credit = 0;
            } else {
                verifier.verifyOldObjects(block);
                window = block.end();
                credit -= block.oldBytes;
            }
        }
    }

    void poisonFreeCells(List<Block> collected, boolean full) {
        for (Block block : collected) {
            long end = full || block.sizeClass == SizeClasses.LARGE ? block.cellsEnd : block.unclaimed;
            for (long cell = block.start; cell < end; cell += block.cellBytes) {
                if (!marks.isLive(cell)) {
                    poison(cell, block.cellBytes);
                }
            }
        }
    }

    private static void poison(long cell, long bytes) {
        for (long word = cell; word < cell + bytes; word += Long.BYTES) {
            UNSAFE.putLong(word, POISON);
        }
    }
}
