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
    private final HeapParts parts;
    private final SizingPolicy policy;

    private final Set<ThreadAllocator> allocators = new HashSet<>();

    // Made on first use, as a short run never collects.
    private @Nullable Collector collector;
    private @Nullable PageAdvisor advisor;

    private volatile @Nullable Consumer<CollectionReport> listener;
    private volatile @Nullable ReferenceLayout referenceLayout;
    private long retiredBytes;
    private long allocatedAtLastCollection;
    private long collections;
    private long collectionNanos;
    private boolean closed;

    /** @throws IllegalArgumentException if the system will not reserve that much address space */
    public Heap(HeapOptions options) {
        this.options = options;
        memory = Reservation.forHeapOf(options.maxBytes());
        policy = new SizingPolicy(options, System.nanoTime());
        MarkBits marks = new MarkBits(memory);
        PageSpace pages = new PageSpace(memory);
        parts = new HeapParts(
                new ShapeTable(memory.shapesAddress),
                marks,
                new CardTable(memory),
                pages,
                new CellSpace(pages, marks, policy));
    }

    public ShapeTable shapes() {
        return parts.shapes();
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
        return parts.cards().bias;
    }

    /** The barrier for a bulk store into an old object. */
    public void dirtyCards(long firstSlotAddress, long bytes) {
        parts.cards().dirty(firstSlotAddress, bytes);
    }

    /** Gives the offsets of the fields of {@code java.lang.ref}. Until then every referent is strong. */
    public void setReferenceLayout(int referentOffset, int nextOffset, int discoveredOffset, int softTimestampOffset) {
        referenceLayout = new ReferenceLayout(referentOffset, nextOffset, discoveredOffset, softTimestampOffset);
    }

    /** The listener runs at the end of each collection, with the world still stopped. */
    public void setListener(Consumer<CollectionReport> listener) {
        this.listener = listener;
    }

    /** @param cursorsAddress {@link ThreadAllocator#CURSORS_BYTES} of zeroed memory, which outlive the allocator */
    public ThreadAllocator newAllocator(long cursorsAddress) {
        ThreadAllocator allocator = new ThreadAllocator(this, parts.marks(), cursorsAddress);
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
            return parts.cells().refill(claim, sizeClass);
        }
    }

    @Nullable
    Block allocateLarge(long sizeBytes) {
        synchronized (lock) {
            return parts.cells().allocateLarge(sizeBytes);
        }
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
            collect(kinds[next], mutators, false);
            if (kinds[next] != CollectionKind.YOUNG && size > SizeClasses.MAX_CELL_BYTES) {
                synchronized (lock) {
                    policy.stretchFor(size, parts.pages().usedBytes());
                }
            }
            cell = policy.isThrashing() ? 0 : allocator.tryAllocate(size);
        }
        if (cell == 0) {
            policy.forgiveThrashing();
        }
        return cell;
    }

    /** Collects on request. After a full collection, memory that is not needed at once goes back to the system. */
    public CollectionReport collect(CollectionKind kind, Mutators mutators) {
        return collect(kind, mutators, kind != CollectionKind.YOUNG);
    }

    private CollectionReport collect(CollectionKind kind, Mutators mutators, boolean shrink) {
        long startNanos = System.nanoTime();
        long beforeBytes = resetAllocators();
        if (collector == null) {
            collector = new Collector(parts, options.stressed());
        }
        collector.mark(
                kind,
                mutators,
                referenceLayout,
                options.maxBytes() - parts.cells().oldBytes());
        CollectionReport report = sweepAndResize(kind, beforeBytes, startNanos, shrink);
        Consumer<CollectionReport> current = listener;
        if (current != null) {
            current.accept(report);
        }
        return report;
    }

    /** Returns the bytes in use. */
    private long resetAllocators() {
        synchronized (lock) {
            for (ThreadAllocator allocator : allocators) {
                allocator.reset();
            }
            return usedBytes();
        }
    }

    private CollectionReport sweepAndResize(CollectionKind kind, long beforeBytes, long startNanos, boolean shrink) {
        PageSpace pages = parts.pages();
        synchronized (lock) {
            policy.notePagesInUse(pages.usedBytes(), startNanos);
            parts.cells().sweep();
            allocatedAtLastCollection = allocatedBytes();
            long afterBytes = parts.cells().oldBytes();
            long endNanos = System.nanoTime();
            policy.record(new SizingPolicy.Outcome(
                    kind,
                    beforeBytes,
                    afterBytes,
                    pages.usedBytes(),
                    parts.cells().idleBytes(),
                    startNanos,
                    endNanos));
            if (shrink) {
                policy.forgetPeak(pages.usedBytes());
            }
            if (advisor == null) {
                advisor = new PageAdvisor(lock, memory, pages, policy);
            }
            advisor.review();
            collections++;
            collectionNanos += endNanos - startNanos;
            return new CollectionReport(kind, beforeBytes, afterBytes, committedBytes(), endNanos - startNanos);
        }
    }

    /**
     * Checks the roots and every old object.
     *
     * @throws HeapCorruptionError at the first fault
     */
    public void verify(Mutators mutators) {
        new HeapVerifier(parts).verifyAll(mutators);
    }

    /** Visits the survivors of the last collection in address order, with the world stopped. */
    public void forEachObject(LongConsumer action) {
        MarkBits marks = parts.marks();
        long top = parts.pages().top();
        for (long object = marks.nextMarked(baseAddress(), top);
                object < top;
                object = marks.nextMarked(object + ObjectLayout.WORD_BYTES, top)) {
            action.accept(object);
        }
    }

    /** No object lies at or above this address. */
    public long topAddress() {
        return parts.pages().top();
    }

    /** Says where the objects are, right after a collection, in a form that holds at any base address. */
    public long[] layout() {
        synchronized (lock) {
            return HeapLayout.of(parts);
        }
    }

    /** Makes an unused heap expect the objects of a {@link #layout}, all old. The caller copies them in. */
    public void restoreLayout(long[] layout) {
        synchronized (lock) {
            HeapLayout.restore(parts, layout);
            policy.startFrom(parts.cells().oldBytes(), parts.pages().usedBytes());
        }
    }

    /** The aligned size of an object, which its cell may exceed. */
    public long sizeOf(long object) {
        return parts.shapes().sizeOf(object);
    }

    /** The survivors of the last collection and all that was allocated since. */
    public long usedBytes() {
        synchronized (lock) {
            long youngBytes = Math.max(0, allocatedBytes() - allocatedAtLastCollection);
            return Math.min(options.maxBytes(), parts.cells().oldBytes() + youngBytes);
        }
    }

    /** The memory taken from the system, counted up to the maximum. */
    public long committedBytes() {
        synchronized (lock) {
            return Math.min(
                    options.maxBytes(), advisor == null ? parts.pages().residentBytes() : advisor.committedBytes());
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
            if (collector != null) {
                collector.close();
            }
            if (advisor != null) {
                advisor.close();
            }
            parts.shapes().releaseAll();
            memory.close();
        }
    }
}
