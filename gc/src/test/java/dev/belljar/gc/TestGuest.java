package dev.belljar.gc;

import static dev.belljar.gc.RawMemory.UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.agrona.collections.LongArrayList;

/** The least VM that a heap needs: a few shapes, a list of roots, and allocation and stores as the real one does them. */
final class TestGuest implements Mutators, AutoCloseable {
    static final long MB = 1 << 20;
    static final int LEFT = 8;
    static final int RIGHT = 16;
    static final int NODE_BYTES = 24;
    static final int REFERENT = 8;
    static final int NEXT = 16;
    static final int DISCOVERED = 24;
    static final int TIMESTAMP = 32;
    static final int REFERENCE_OBJECT_BYTES = 40;

    final Heap heap;
    final LongArrayList roots = new LongArrayList();
    final List<Long> pending = new ArrayList<>();
    final Set<Long> weakTable = new HashSet<>();
    final List<CollectionReport> reports = new ArrayList<>();
    final int nodeShape;
    final int bytesShape;
    final int referencesShape;
    long clockMillis;

    private final LongArrayList cursorBlocks = new LongArrayList();
    private final ThreadAllocator allocator;

    TestGuest(long maxBytes) {
        this(maxBytes, 0);
    }

    TestGuest(long maxBytes, long stressBytes) {
        heap = new Heap(new HeapOptions(maxBytes, stressBytes));
        heap.setReferenceLayout(REFERENT, NEXT, DISCOVERED, TIMESTAMP);
        heap.setListener(reports::add);
        nodeShape = heap.shapes().defineInstance(NODE_BYTES, new int[] {LEFT, RIGHT}, ReferenceStrength.NONE);
        bytesShape = heap.shapes().defineArray(0, false);
        referencesShape = heap.shapes().defineArray(3, true);
        allocator = newAllocator();
    }

    ThreadAllocator newAllocator() {
        long cursors = UNSAFE.allocateMemory(ThreadAllocator.CURSORS_BYTES);
        RawMemory.zero(cursors, ThreadAllocator.CURSORS_BYTES);
        cursorBlocks.addLong(cursors);
        return heap.newAllocator(cursors);
    }

    /** May collect. Returns 0 when out of memory. */
    long allocate(int shape, long sizeBytes) {
        long size = ObjectLayout.align(sizeBytes);
        long cell = allocateInline(size);
        if (cell == 0) {
            cell = shape == nodeShape ? allocator.tryAllocateBesideUnzeroed((int) size) : allocator.tryAllocate(size);
        }
        cell = cell != 0 ? cell : heap.collectAndAllocate(allocator, size, this);
        if (cell != 0) {
            UNSAFE.putInt(cell, shape << ObjectLayout.SHAPE_SHIFT);
        }
        return cell;
    }

    private long allocateInline(long size) {
        long pair = cursorBlocks.getLong(0) + 2 * size;
        if (size > ObjectLayout.MAX_INLINE_BYTES || UNSAFE.getLong(pair) + size > UNSAFE.getLong(pair + 8)) {
            return 0;
        }
        long cell = UNSAFE.getLong(pair);
        UNSAFE.putLong(pair, cell + size);
        return cell;
    }

    long node() {
        return allocate(nodeShape, NODE_BYTES);
    }

    long bytes(long length) {
        return array(bytesShape, length, 1);
    }

    long references(int length) {
        return array(referencesShape, length, ObjectLayout.REFERENCE_BYTES);
    }

    private long array(int shape, long length, int elementBytes) {
        long array = allocate(shape, ObjectLayout.ARRAY_DATA_OFFSET + length * elementBytes);
        if (array != 0) {
            UNSAFE.putInt(array + ObjectLayout.ARRAY_LENGTH_OFFSET, (int) length);
        }
        return array;
    }

    static int elementOffset(int index) {
        return ObjectLayout.ARRAY_DATA_OFFSET + index * ObjectLayout.REFERENCE_BYTES;
    }

    long root(long object) {
        assertThat(object).as("the allocation of a root").isNotZero();
        roots.addLong(object);
        return object;
    }

    void store(long object, int offset, long value) {
        UNSAFE.putLong(object + offset, value);
        if ((UNSAFE.getInt(object) & ObjectLayout.OLD) != 0) {
            UNSAFE.putByte(
                    heap.cardTableBias() + ((object + offset) >>> ObjectLayout.CARD_SHIFT), ObjectLayout.CARD_DIRTY);
        }
    }

    /** Adds nodes to a new rooted list until there are {@code limit} or memory runs out, and returns their number. */
    long growList(long limit) {
        roots.addLong(0);
        int index = roots.size() - 1;
        for (long count = 0; count < limit; count++) {
            long node = node();
            if (node == 0) {
                return count;
            }
            store(node, LEFT, roots.getLong(index));
            roots.setLong(index, node);
        }
        return limit;
    }

    CollectionReport collect(CollectionKind kind) {
        return heap.collect(kind, this);
    }

    Set<Long> survivors() {
        Set<Long> survivors = new HashSet<>();
        heap.forEachObject(survivors::add);
        return survivors;
    }

    @Override
    public void visitRoots(RootVisitor visitor, boolean full) {
        roots.forEachOrderedLong(visitor::visit);
    }

    @Override
    public void sweepWeakTables(Liveness liveness, boolean full) {
        weakTable.removeIf(object -> !liveness.isLive(object));
    }

    @Override
    public void referencesDiscovered(long head, long tail) {
        for (long reference = head; reference != 0; reference = UNSAFE.getLong(reference + DISCOVERED)) {
            pending.add(reference);
        }
        assertThat(pending).endsWith(tail);
        pending.forEach(reference -> UNSAFE.putLong(reference + DISCOVERED, 0));
    }

    @Override
    public long softReferenceClockMillis() {
        return clockMillis;
    }

    @Override
    public void close() {
        heap.close();
        cursorBlocks.forEachOrderedLong(UNSAFE::freeMemory);
    }
}
