package dev.belljar.gc;

import static dev.belljar.gc.RawMemory.UNSAFE;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One thread's allocation state: for each size class, a cursor and a limit in raw memory that bound a run of zeroed
 * cells. Up to {@link ObjectLayout#MAX_INLINE_BYTES} the pair for a size is at {@code cursorsAddress + 2 * size}, and
 * the thread may bump the cursor itself. A collection empties every run. The smallest sizes have a second pair, at {@link
 * #UNZEROED_CURSORS} further on, whose cells hold anything.
 *
 * <p>Only the owning thread allocates, and never during a collection. It writes a cell's header, and an array's
 * length, before the next one.
 */
public final class ThreadAllocator implements AutoCloseable {
    private static final int PAIR_BYTES = 2 * Long.BYTES;
    private static final int LIMIT = Long.BYTES;

    /** Zeroing this little at a time lets the stores drain while the thread goes on. */
    private static final int RUN_BYTES = 2048;

    private static final int PAIRS = SizeClasses.COUNT + ObjectLayout.MAX_UNZEROED_BYTES / ObjectLayout.WORD_BYTES + 1;

    public static final int UNZEROED_CURSORS = SizeClasses.COUNT * PAIR_BYTES;
    public static final int CURSORS_BYTES = PAIRS * PAIR_BYTES;

    private final Heap heap;
    private final MarkBits marks;
    private final long cursorsAddress;
    private final @Nullable Claim[] claims = new Claim[PAIRS];

    /** All that was allocated, plus what is left of the current runs. */
    private long takenBytes;

    ThreadAllocator(Heap heap, MarkBits marks, long cursorsAddress) {
        this.heap = heap;
        this.marks = marks;
        this.cursorsAddress = cursorsAddress;
    }

    /** Returns a zeroed cell, or 0 when it is time for {@link Heap#collectAndAllocate}. */
    public long tryAllocate(long alignedSizeBytes) {
        if (alignedSizeBytes > SizeClasses.MAX_CELL_BYTES) {
            return allocateLarge(alignedSizeBytes);
        }
        int sizeClass = SizeClasses.of((int) alignedSizeBytes);
        return take(sizeClass, sizeClass);
    }

    /** Like {@link #tryAllocate}, but it takes the cell from the unzeroed run of its size, which it starts if need be. */
    public long tryAllocateBesideUnzeroed(int alignedSizeBytes) {
        int sizeClass = SizeClasses.of(alignedSizeBytes);
        long cell = take(SizeClasses.COUNT + sizeClass, sizeClass);
        for (int offset = 0; cell != 0 && offset < alignedSizeBytes; offset += Long.BYTES) {
            UNSAFE.putLong(cell + offset, 0);
        }
        return cell;
    }

    private long take(int index, int sizeClass) {
        int cellBytes = SizeClasses.cellBytes(sizeClass);
        long pair = pairAt(index);
        if (UNSAFE.getLong(pair) + cellBytes > UNSAFE.getLong(pair + LIMIT) && !startRun(index, sizeClass, cellBytes)) {
            return 0;
        }
        long cell = UNSAFE.getLong(pair);
        UNSAFE.putLong(pair, cell + cellBytes);
        return cell;
    }

    private long allocateLarge(long sizeBytes) {
        Block block = heap.allocateLarge(sizeBytes);
        if (block == null) {
            return 0;
        }
        RawMemory.zero(block.start, Math.min(sizeBytes, block.staleBytes));
        takenBytes += block.cellBytes;
        return block.start;
    }

    private boolean startRun(int index, int sizeClass, int cellBytes) {
        Claim claim = claims[index];
        if (claim == null) {
            claim = new Claim();
            claims[index] = claim;
        }
        long start = marks.nextFreeCell(claim.next, claim.end, cellBytes);
        while (start == claim.end) {
            if (!heap.refill(claim, sizeClass)) {
                return false;
            }
            claim.grow();
            start = marks.nextFreeCell(claim.next, claim.end, cellBytes);
        }
        boolean zeroes = index < SizeClasses.COUNT;
        long end =
                zeroes ? Math.min(claim.end, start + (long) Math.ceilDiv(RUN_BYTES, cellBytes) * cellBytes) : claim.end;
        end = claim.allFree ? end : marks.nextMarked(start, end);
        claim.next = end;
        if (zeroes) {
            RawMemory.zero(start, end - start);
        }
        takenBytes += end - start;
        UNSAFE.putLong(pairAt(index), start);
        UNSAFE.putLong(pairAt(index) + LIMIT, end);
        return true;
    }

    /** Rises by a whole run of cells whenever the thread takes one. Only differences between two collections mean anything. */
    public long takenBytes() {
        return takenBytes;
    }

    /** The size of all cells this thread has allocated. Another thread gets an estimate. */
    public long allocatedBytes() {
        long allocated = takenBytes;
        for (int index = 0; index < claims.length; index++) {
            if (claims[index] != null) {
                long pair = pairAt(index);
                long left = UNSAFE.getLong(pair + LIMIT) - UNSAFE.getLong(pair);
                // A racing reader can see the cursor of one run with the limit of another.
                allocated -= left >= 0 && left <= 2 * Claim.MAX_BYTES ? left : 0;
            }
        }
        return allocated;
    }

    /** Gives up every run and claim. */
    void reset() {
        takenBytes = allocatedBytes();
        for (int index = 0; index < claims.length; index++) {
            Claim claim = claims[index];
            if (claim != null) {
                claim.abandon();
                UNSAFE.putLong(pairAt(index), 0);
                UNSAFE.putLong(pairAt(index) + LIMIT, 0);
            }
        }
    }

    /** After this the cursors are no longer read. */
    void detach() {
        takenBytes = allocatedBytes();
        Arrays.fill(claims, null);
    }

    private long pairAt(int index) {
        return cursorsAddress + (long) index * PAIR_BYTES;
    }

    /** Call before the cursors' memory is freed. */
    @Override
    public void close() {
        heap.retire(this);
    }
}
