package dev.belljar.gc;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Hands out runs of pages as blocks, lowest address first, and finds the block at an address. It also knows which
 * pages take memory. The heap's lock guards it.
 */
final class PageSpace {
    static final int PAGE_BYTES = 4096;

    private static final int HINTED_PAGES = 256;

    final long start;

    private final int reservedPages;
    private final long maxPages;
    private final Bitmap used;
    private final Bitmap resident;

    /** No free run of n pages starts below element n. Only freeing can break that, so searches add up to one pass. */
    private final int[] searchFrom = new int[HINTED_PAGES + 1];

    private boolean freedSinceSearch;
    private @Nullable Block[] blockOfPage = new Block[0];
    private int topPage;
    private long usedPages;
    private long residentPages;

    PageSpace(Reservation memory, long maxBytes) {
        start = memory.heapAddress;
        reservedPages = (int) (memory.heapBytes / PAGE_BYTES);
        maxPages = maxBytes / PAGE_BYTES;
        used = new Bitmap(memory.usedPagesAddress);
        resident = new Bitmap(memory.residentPagesAddress);
    }

    /** No page at or above this address has ever been used. */
    long top() {
        return addressOf(topPage);
    }

    long usedBytes() {
        return usedPages * PAGE_BYTES;
    }

    long residentBytes() {
        return residentPages * PAGE_BYTES;
    }

    /** Returns null if the heap would exceed its maximum. The pages hold anything until {@link #zero} is called. */
    @Nullable
    Block allocate(long pages, int sizeClass) {
        int first = usedPages + pages <= maxPages ? findFreeRun((int) pages) : -1;
        if (first < 0) {
            return null;
        }
        int end = first + (int) pages;
        if (end > blockOfPage.length) {
            blockOfPage = Arrays.copyOf(blockOfPage, (int) Math.min(reservedPages, 2L * end));
        }
        Block block = new Block(addressOf(first), (int) pages, sizeClass);
        Arrays.fill(blockOfPage, first, end, block);
        used.fill(first, end, true);
        usedPages += pages;
        topPage = Math.max(topPage, end);
        return block;
    }

    /** Zeroes a new block, sparing the pages that the system will supply fresh. */
    void zero(Block block) {
        long end = pageOf(block.end());
        for (long page = resident.nextSet(pageOf(block.start), end); page < end; ) {
            long runEnd = resident.nextClear(page, end);
            RawMemory.zero(addressOf(page), (runEnd - page) * PAGE_BYTES);
            page = resident.nextSet(runEnd, end);
        }
    }

    /** Notes that a new block is about to be written. */
    void commit(Block block) {
        int first = pageOf(block.start);
        residentPages += block.pages - resident.count(first, first + block.pages);
        resident.fill(first, first + block.pages, true);
    }

    void free(Block block) {
        int first = pageOf(block.start);
        Arrays.fill(blockOfPage, first, first + block.pages, null);
        used.fill(first, first + block.pages, false);
        usedPages -= block.pages;
        freedSinceSearch = true;
    }

    @Nullable
    Block blockAt(long address) {
        return address >= start && address < top() ? blockOfPage[pageOf(address)] : null;
    }

    /** The first block that starts at or after an address which is inside no block. */
    @Nullable
    Block blockFrom(long address) {
        return blockAt(addressOf(used.nextSet(pageOf(address), topPage)));
    }

    private int findFreeRun(int pages) {
        if (freedSinceSearch) {
            Arrays.fill(searchFrom, 0);
            freedSinceSearch = false;
        }
        long first = used.nextClear(searchFrom[Math.min(pages, HINTED_PAGES)], reservedPages);
        while (first + pages <= reservedPages) {
            long obstacle = used.nextSet(first, first + pages);
            if (obstacle == first + pages) {
                if (pages <= HINTED_PAGES) {
                    searchFrom[pages] = (int) obstacle;
                }
                return (int) first;
            }
            first = used.nextClear(obstacle, reservedPages);
        }
        return -1;
    }

    private int pageOf(long address) {
        return (int) ((address - start) / PAGE_BYTES);
    }

    private long addressOf(long page) {
        return start + page * PAGE_BYTES;
    }
}
