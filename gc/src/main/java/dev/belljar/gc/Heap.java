package dev.belljar.gc;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One guest's heap. Any thread may ask about it or allocate through its own {@link ThreadAllocator}; the methods that
 * take {@link Mutators} need the caller to have stopped every other thread that uses the heap.
 */
public final class Heap implements AutoCloseable {
    /** Guards the spaces, the policy and the set of allocators. It is never held while the VM is called back. */
    private final Object lock = new Object();

    private final HeapOptions options;
    private final Reservation memory;
    private final ShapeTable shapes;
    private final MarkBits marks;
    private final CardTable cards;
    private final PageSpace pages;
    private final CellSpace cells;
    private final SizingPolicy policy;
    private final ReferenceProcessor references;
    private final Set<ThreadAllocator> allocators = new HashSet<>();

    // Made on first use, as a short run never collects.
    private @Nullable Tracer tracer;
    private @Nullable StressChecks stressChecks;

    private volatile @Nullable Consumer<CollectionReport> listener;
    private long retiredBytes;
    private long allocatedAtLastCollection;
    private long collections;
    private long collectionNanos;
    private boolean closed;

    /** @throws IllegalArgumentException if the system will not reserve that much address space */
    public Heap(HeapOptions options) {
        this.options = options;
        memory = Reservation.forHeapOf(options.maxBytes());
        shapes = new ShapeTable(memory.shapesAddress);
        marks = new MarkBits(memory);
        cards = new CardTable(memory);
        pages = new PageSpace(memory, options.maxBytes());
        cells = new CellSpace(pages, marks);
        policy = new SizingPolicy(options);
        references = new ReferenceProcessor(marks);
    }

    public ShapeTable shapes() {
        return shapes;
    }

    public long baseAddress() {
        return memory.heapAddress;
    }

    /** Whether an address is in the heap's range, in use or not. */
    public boolean contains(long address) {
        return address >= memory.heapAddress && address < memory.heapAddress + memory.heapBytes;
    }

    /** The card of a slot is the byte at {@code cardTableBias() + (slotAddress >>> CARD_SHIFT)}. */
    public long cardTableBias() {
        return cards.bias;
    }

    /** The barrier for a bulk store into an old object. */
    public void dirtyCards(long firstSlotAddress, long bytes) {
        cards.dirty(firstSlotAddress, bytes);
    }

    /** Gives the offsets of the fields of {@code java.lang.ref}. Until then every referent is strong. */
    public void setReferenceLayout(int referentOffset, int nextOffset, int discoveredOffset, int softTimestampOffset) {
        references.setLayout(referentOffset, nextOffset, discoveredOffset, softTimestampOffset);
    }

    /** The listener runs at the end of each collection, with the world still stopped. */
    public void setListener(Consumer<CollectionReport> listener) {
        this.listener = listener;
    }

    /** @param cursorsAddress {@link ThreadAllocator#CURSORS_BYTES} of zeroed memory, which outlive the allocator */
    public ThreadAllocator newAllocator(long cursorsAddress) {
        ThreadAllocator allocator = new ThreadAllocator(this, marks, cursorsAddress);
        synchronized (lock) {
            allocators.add(allocator);
        }
        return allocator;
    }

    void retire(ThreadAllocator allocator) {
        synchronized (lock) {
            if (allocators.remove(allocator)) {
                allocator.detach();
                retiredBytes += allocator.allocatedBytes();
            }
        }
    }

    boolean refill(Claim claim, int sizeClass) {
        synchronized (lock) {
            return isWithinBudget() && cells.refill(claim, sizeClass);
        }
    }

    long allocateLarge(long sizeBytes) {
        synchronized (lock) {
            return isWithinBudget() ? cells.allocateLarge(sizeBytes) : 0;
        }
    }

    private boolean isWithinBudget() {
        return cells.claimedBytes() < policy.youngBudgetBytes();
    }

    /**
     * Collects as little as will make room, and returns a zeroed cell. Returns 0 if not even clearing soft references
     * makes room, or if the heap is so full that the guest would do little but collect.
     */
    public long collectAndAllocate(ThreadAllocator allocator, long sizeBytes, Mutators mutators) {
        long size = ObjectLayout.align(sizeBytes);
        // Another thread may have collected while this one waited to stop the world.
        long cell = allocator.tryAllocate(size);
        CollectionKind[] kinds = CollectionKind.values();
        for (int next = policy.nextKind().ordinal(); cell == 0 && next < kinds.length; next++) {
            collect(kinds[next], mutators);
            cell = policy.isThrashing() ? 0 : allocator.tryAllocate(size);
        }
        if (cell == 0) {
            policy.forgiveThrashing();
        }
        return cell;
    }

    public CollectionReport collect(CollectionKind kind, Mutators mutators) {
        long startNanos = System.nanoTime();
        boolean full = kind != CollectionKind.YOUNG;
        long beforeBytes = usedBytes();
        if (options.stressed()) {
            stressChecks().beforeMarking(mutators, full);
        }
        mark(kind, mutators);
        mutators.sweepWeakTables(marks, full);
        references.handOverPending(mutators);
        CollectionReport report;
        synchronized (lock) {
            if (options.stressed()) {
                stressChecks().afterMarking(cells.youngBlocks(), full);
            }
            cells.sweep();
            report = new CollectionReport(
                    kind, beforeBytes, cells.oldBytes(), pages.residentBytes(), System.nanoTime() - startNanos);
            policy.record(report);
            collections++;
            collectionNanos += report.pauseNanos();
        }
        Consumer<CollectionReport> current = listener;
        if (current != null) {
            current.accept(report);
        }
        return report;
    }

    private void mark(CollectionKind kind, Mutators mutators) {
        boolean full = kind != CollectionKind.YOUNG;
        if (tracer == null) {
            tracer = new Tracer(shapes, marks, pages, references);
        }
        Marker marker = tracer.prepare(full);
        references.prepare(kind, mutators, options.maxBytes() - cells.oldBytes());
        synchronized (lock) {
            for (ThreadAllocator allocator : allocators) {
                allocator.reset();
            }
            allocatedAtLastCollection = allocatedBytes();
            if (full) {
                cells.forgetAges();
                cards.clean(pages.start, pages.top());
            } else {
                cards.drain(pages.start, pages.top(), marker);
            }
        }
        mutators.visitRoots(tracer, full);
        tracer.trace();
        references.process(tracer);
    }

    private StressChecks stressChecks() {
        if (stressChecks == null) {
            stressChecks = new StressChecks(new HeapVerifier(shapes, marks, pages, cards), marks, pages);
        }
        return stressChecks;
    }

    /**
     * Checks the roots and every old object.
     *
     * @throws HeapCorruptionError at the first fault
     */
    public void verify(Mutators mutators) {
        HeapVerifier verifier = new HeapVerifier(shapes, marks, pages, cards);
        mutators.visitRoots(verifier, true);
        for (Block block = pages.blockFrom(pages.start); block != null; block = pages.blockFrom(block.end())) {
            verifier.verifyOldObjects(block);
        }
    }

    /** Visits the survivors of the last collection in address order, with the world stopped. */
    public void forEachObject(LongConsumer action) {
        long top = pages.top();
        for (long object = marks.nextMarked(pages.start, top);
                object < top;
                object = marks.nextMarked(object + ObjectLayout.WORD_BYTES, top)) {
            action.accept(object);
        }
    }

    /** The aligned size of an object, which its cell may exceed. */
    public long sizeOf(long object) {
        return shapes.sizeOf(object);
    }

    /** The survivors of the last collection and all that was allocated since. */
    public long usedBytes() {
        synchronized (lock) {
            return cells.oldBytes() + Math.max(0, allocatedBytes() - allocatedAtLastCollection);
        }
    }

    /** The memory taken from the system, counted up to the maximum. */
    public long committedBytes() {
        synchronized (lock) {
            return Math.min(options.maxBytes(), pages.residentBytes());
        }
    }

    public long maxBytes() {
        return options.maxBytes();
    }

    /** All that was ever allocated. */
    public long allocatedBytes() {
        synchronized (lock) {
            long total = retiredBytes;
            for (ThreadAllocator allocator : allocators) {
                total += allocator.allocatedBytes();
            }
            return total;
        }
    }

    public long collections() {
        synchronized (lock) {
            return collections;
        }
    }

    public long collectionNanos() {
        synchronized (lock) {
            return collectionNanos;
        }
    }

    /** Frees the heap's memory. No thread may touch an object afterwards; the counters can still be read. */
    @Override
    public void close() {
        synchronized (lock) {
            if (closed) {
                return;
            }
            closed = true;
            for (ThreadAllocator allocator : allocators.toArray(new ThreadAllocator[0])) {
                retire(allocator);
            }
            shapes.releaseAll();
            memory.close();
        }
    }
}
