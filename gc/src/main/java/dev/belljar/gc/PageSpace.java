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

    private final Bitmap used;

    /** Free pages that take memory, and hold anything. Other free pages read as zeros. */
    private final Bitmap idle;

    /** No free run of n pages starts below element n. Only freeing can break that, so searches add up to one pass. */
    private final int[] searchFrom = new int[HINTED_PAGES + 1];

    private boolean freedSinceSearch;
    private @Nullable Block[] blockOfPage = new Block[0];
    private int topPage;
    private long usedPages;
    private long idlePages;
    private long idleTopPage;

    PageSpace(Reservation memory) {
        start = memory.heapAddress;
        reservedPages = (int) (memory.heapBytes / PAGE_BYTES);

        used = new Bitmap(memory.usedPagesAddress);
        idle = new Bitmap(memory.idlePagesAddress);
    }

    /** No page at or above this address is in use. */
    long top() {
        return addressOf(topPage);
    }

    long usedBytes() {
        return usedPages * PAGE_BYTES;
    }

    long residentBytes() {
        return (usedPages + idlePages) * PAGE_BYTES;
    }

    /** Returns null if more than {@code limitBytes} would be in use. */
    @Nullable
    Block allocate(long pages, int sizeClass, long limitBytes) {
        int first = usedPages + pages <= limitBytes / PAGE_BYTES ? findFreeRun((int) pages) : -1;
        return first < 0 ? null : take(first, (int) pages, sizeClass);
    }

    /** The pages must be free. */
    Block take(int first, int pages, int sizeClass) {
        int end = first + pages;
        if (end > blockOfPage.length) {
            blockOfPage = Arrays.copyOf(blockOfPage, (int) Math.min(reservedPages, 2L * end));
        }
        Block block = new Block(addressOf(first), pages, sizeClass, (idle.endOfSet(first, end) - first) * PAGE_BYTES);
        Arrays.fill(blockOfPage, first, end, block);
        used.fill(first, end, true);
        usedPages += pages;
        idlePages -= idle.count(first, end);
        idle.fill(first, end, false);
        topPage = Math.max(topPage, end);
        return block;
    }

    void free(Block block) {
        int first = pageOf(block.start);
        int end = first + block.pages;
        Arrays.fill(blockOfPage, first, end, null);
        used.fill(first, end, false);
        usedPages -= block.pages;
        idle.fill(first, end, true);
        idlePages += block.pages;
        idleTopPage = Math.max(idleTopPage, end);
        if (end == topPage) {
            topPage = (int) used.endOfSet(0, first);
        }
        freedSinceSearch = true;
    }

    /**
     * Gives the system up to {@code bytes} from the highest run of idle pages. Returns false if there is no use in
     * asking again. The system's pages may be larger than these, and it would zero all of one that is given in part.
     */
    boolean release(long bytes, int systemPageBytes) {
        long end = idle.endOfSet(0, idleTopPage);
        long first = end;
        while (first > Math.max(0, end - bytes / PAGE_BYTES) && idle.get(first - 1)) {
            first--;
        }
        long from = RawMemory.alignUp(first, systemPageBytes / PAGE_BYTES);
        long to = end & -(systemPageBytes / PAGE_BYTES);
        if (from >= to) {
            idleTopPage = first;
            return first < end;
        }
        if (!Madvise.advise(addressOf(from), (to - from) * PAGE_BYTES, Madvise.DONTNEED)) {
            return false;
        }
        idle.fill(from, to, false);
        idlePages -= to - from;
        idleTopPage = from;
        return true;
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
