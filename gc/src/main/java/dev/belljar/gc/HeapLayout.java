package dev.belljar.gc;

import java.util.ArrayList;
import java.util.List;
import jdk.internal.misc.Unsafe;

/** A heap's blocks and marks as an array: the number of blocks, four words for each, and then the mark bits. */
final class HeapLayout {
    private static final int WORDS_PER_BLOCK = 4;

    private HeapLayout() {}

    static long[] of(HeapParts heap) {
        PageSpace pages = heap.pages();
        List<Block> blocks = new ArrayList<>();
        for (Block block = pages.blockFrom(pages.start); block != null; block = pages.blockFrom(block.end())) {
            blocks.add(block);
        }
        long markBytes = heap.marks().addressOf(pages.top()) - heap.marks().addressOf(pages.start);
        long[] layout = new long[1 + WORDS_PER_BLOCK * blocks.size() + (int) (markBytes / Long.BYTES)];
        int next = 0;
        layout[next++] = blocks.size();
        for (Block block : blocks) {
            layout[next++] = (block.start - pages.start) / PageSpace.PAGE_BYTES;
            layout[next++] = block.pages;
            layout[next++] = block.sizeClass;
            layout[next++] = block.oldBytes;
        }
        RawMemory.UNSAFE.copyMemory(null, heap.marks().addressOf(pages.start), layout, offsetOf(next), markBytes);
        return layout;
    }

    /** The free cells among the objects are left unused until the first full collection. */
    static void restore(HeapParts heap, long[] layout) {
        int next = 1;
        for (long left = layout[0]; left > 0; left--, next += WORDS_PER_BLOCK) {
            heap.cells()
                    .addOld(
                            heap.pages().take((int) layout[next], (int) layout[next + 1], (int) layout[next + 2]),
                            layout[next + 3]);
        }
        RawMemory.UNSAFE.copyMemory(
                layout,
                offsetOf(next),
                null,
                heap.marks().addressOf(heap.pages().start),
                (long) (layout.length - next) * Long.BYTES);
    }

    private static long offsetOf(int index) {
        return Unsafe.ARRAY_LONG_BASE_OFFSET + (long) index * Long.BYTES;
    }
}
