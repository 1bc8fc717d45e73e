package dev.belljar.gc;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Shares the blocks out among threads and sorts them after marking. A thread claims a row of cells and finds the free
 * ones itself, so sweeping here only counts marks. The heap's lock guards it.
 */
final class CellSpace {
    /** Each hole between survivors costs a thread its slow path, so smaller ones are filled only to save memory. */
    private static final int WIDE_HOLE_BYTES = 1024;

    /** A block with less than this share free is the last resort. */
    private static final int CROWDED_DIVISOR = 4;

    /** The blocks of one size class that have free cells. */
    private static final class Supply {
        final ArrayDeque<Block> roomy = new ArrayDeque<>();
        final ArrayDeque<Block> riddled = new ArrayDeque<>();
        final ArrayDeque<Block> crowded = new ArrayDeque<>();

        @Nullable
        Block current;
    }

    private final PageSpace pages;
    private final MarkBits marks;
    private final SizingPolicy policy;
    private final @Nullable Supply[] supplies = new Supply[SizeClasses.COUNT];
    private final List<Block> youngBlocks = new ArrayList<>();
    private long oldBytes;

    /** The size of the free cells that threads have claimed since the last collection. */
    private long claimedBytes;

    /** The size of the free cells in riddled blocks. */
    private long idleBytes;

    CellSpace(PageSpace pages, MarkBits marks, SizingPolicy policy) {
        this.policy = policy;
        this.pages = pages;
        this.marks = marks;
    }

    /** The size of the cells that survived the last collection. */
    long oldBytes() {
        return oldBytes;
    }

    long idleBytes() {
        return idleBytes;
    }

    /** The blocks that were allocated in since the last collection. */
    List<Block> youngBlocks() {
        return youngBlocks;
    }

    /** Points the claim at about its wanted size of cells, which may all be in use. False if it is time to collect. */
    boolean refill(Claim claim, int sizeClass) {
        if (!policy.allows(claimedBytes, SizeClasses.cellBytes(sizeClass))) {
            return false;
        }
        Supply supply = supplyOf(sizeClass);
        Block block = supply.current;
        if (block == null || block.unclaimed == block.cellsEnd) {
            block = nextBlock(supply, sizeClass);
            if (block == null) {
                return false;
            }
            supply.current = block;
            youngBlocks.add(block);
        }
        claim.next = block.unclaimed;
        claim.end = Math.min(
                block.cellsEnd, claim.next + Math.ceilDiv(claim.wantedBytes, block.cellBytes) * block.cellBytes);
        claim.allFree = block.oldBytes == 0;
        block.unclaimed = claim.end;
        boolean whole = claim.next == block.start && claim.end == block.cellsEnd;
        claimedBytes += claim.end
                - claim.next
                - (claim.allFree || whole ? block.oldBytes : marks.count(claim.next, claim.end) * block.cellBytes);
        return true;
    }

    private @Nullable Block nextBlock(Supply supply, int sizeClass) {
        if (!supply.roomy.isEmpty()) {
            return supply.roomy.poll();
        }
        if (supply.riddled.isEmpty() || policy.toleratesIdle(idleBytes)) {
            Block fresh = pages.allocate(SizeClasses.blockPages(sizeClass), sizeClass, policy.pageLimitBytes());
            if (fresh != null) {
                return fresh;
            }
        }
        Block riddled = supply.riddled.poll();
        if (riddled == null) {
            return supply.crowded.poll();
        }
        idleBytes -= riddled.cellsEnd - riddled.start - riddled.oldBytes;
        return riddled;
    }

    /** Returns null if it is time to collect. The caller zeroes the block, once it has left the lock. */
    @Nullable
    Block allocateLarge(long sizeBytes) {
        if (!policy.allows(claimedBytes, sizeBytes)) {
            return null;
        }
        Block block = pages.allocate(
                Math.ceilDiv(sizeBytes, PageSpace.PAGE_BYTES), SizeClasses.LARGE, policy.pageLimitBytes());
        if (block != null) {
            youngBlocks.add(block);
            claimedBytes += block.cellBytes;
        }
        return block;
    }

    void addOld(Block block, long liveBytes) {
        block.oldBytes = liveBytes;
        oldBytes += liveBytes;
    }

    /** Makes every block young and unmarked, for a full collection. */
    void forgetAges() {
        youngBlocks.clear();
        Arrays.fill(supplies, null);
        idleBytes = 0;
        for (Block block = pages.blockFrom(pages.start); block != null; block = pages.blockFrom(block.end())) {
            youngBlocks.add(block);
            if (block.oldBytes > 0) {
                marks.clear(block.start, markedEnd(block));
            }
        }
    }

    void sweep() {
        for (Supply supply : supplies) {
            if (supply != null) {
                supply.current = null;
            }
        }
        for (Block block : youngBlocks) {
            sweep(block);
        }
        youngBlocks.clear();
        claimedBytes = 0;
    }

    private void sweep(Block block) {
        long liveBytes = marks.count(block.start, markedEnd(block)) * block.cellBytes;
        oldBytes += liveBytes - block.oldBytes;
        block.oldBytes = liveBytes;
        block.unclaimed = block.start;
        long capacity = block.cellsEnd - block.start;
        if (liveBytes == 0) {
            pages.free(block);
        } else if (liveBytes < capacity) {
            Supply supply = supplyOf(block.sizeClass);
            long freeBytes = capacity - liveBytes;
            if (block.cellBytes >= WIDE_HOLE_BYTES
                    || freeBytes >= WIDE_HOLE_BYTES * marks.countRows(block.start, block.end(), block.cellBytes)) {
                supply.roomy.add(block);
            } else if (freeBytes >= capacity / CROWDED_DIVISOR) {
                supply.riddled.add(block);
                idleBytes += freeBytes;
            } else {
                supply.crowded.add(block);
            }
        }
    }

    /** The end of the pages of a block in which an object can start. */
    private static long markedEnd(Block block) {
        return block.sizeClass == SizeClasses.LARGE ? block.start + PageSpace.PAGE_BYTES : block.end();
    }

    private Supply supplyOf(int sizeClass) {
        Supply supply = supplies[sizeClass];
        if (supply == null) {
            supply = new Supply();
            supplies[sizeClass] = supply;
        }
        return supply;
    }
}
