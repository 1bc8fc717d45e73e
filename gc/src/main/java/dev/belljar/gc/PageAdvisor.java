package dev.belljar.gc;

import static dev.belljar.gc.Reservation.HUGE_PAGE_BYTES;

import java.util.concurrent.locks.LockSupport;

/**
 * Asks the system for huge pages once the heap is large or busy, and gives back memory that the heap no longer needs. The work
 * is done on a short-lived thread, in steps that each hold the heap's lock, which also guards this class.
 */
final class PageAdvisor implements Runnable {
    /** Below this, linking {@code madvise} costs more than huge pages save. */
    private static final long HUGE_PAGES_FROM_BYTES = 96 << 20;

    /** A small heap that is filled this often also repays it. */
    private static final int HUGE_PAGES_FROM_COLLECTION = 24;

    private static final long MIN_SURPLUS_BYTES = 32 << 20;
    private static final long STEP_BYTES = 4 * HUGE_PAGE_BYTES;

    /** Without native access the host would print a warning, or refuse. */
    private final boolean available = PageAdvisor.class.getModule().isNativeAccessEnabled();

    private final Object heapLock;
    private final Reservation memory;
    private final PageSpace pages;
    private final SizingPolicy policy;

    private boolean running;
    private boolean closed;
    private boolean hugePagesWanted;
    private boolean hugePagesAdvised;
    private boolean releasing;
    private long collections;
    private long collapseFrom;
    private long collapseTo;

    PageAdvisor(Object heapLock, Reservation memory, PageSpace pages, SizingPolicy policy) {
        this.heapLock = heapLock;
        this.memory = memory;
        this.pages = pages;
        this.policy = policy;
    }

    /** The memory that the heap takes once the surplus, if any, has been given back. */
    long committedBytes() {
        return releasing ? Math.min(pages.residentBytes(), neededBytes()) : pages.residentBytes();
    }

    /** Called after a collection. */
    void review() {
        if (!available) {
            return;
        }
        long needed = neededBytes();
        releasing |= pages.residentBytes() - needed > Math.max(MIN_SURPLUS_BYTES, needed / 4);
        hugePagesWanted |=
                ++collections >= HUGE_PAGES_FROM_COLLECTION || pages.residentBytes() >= HUGE_PAGES_FROM_BYTES;
        if (!running && (releasing || hugePagesWanted != hugePagesAdvised)) {
            running = Daemons.tryStart("belljar-page-advisor", this);
            releasing &= running;
        }
    }

    /** After this the thread leaves the heap's memory alone. */
    void close() {
        closed = true;
    }

    private long neededBytes() {
        return Math.max(pages.usedBytes(), policy.retainedBytes());
    }

    @Override
    public void run() {
        Madvise.warmUp();
        while (true) {
            synchronized (heapLock) {
                if (closed || !step()) {
                    running = false;
                    return;
                }
            }
            // The lock is not fair, and threads that allocate are waiting for it.
            LockSupport.parkNanos(1);
        }
    }

    private boolean step() {
        if (hugePagesWanted && !hugePagesAdvised) {
            hugePagesAdvised = true;
            if (Madvise.advise(memory.heapAddress, memory.heapBytes, Madvise.HUGEPAGE)) {
                collapseFrom = pages.start;
                collapseTo = pages.start + Math.min(pages.residentBytes(), HUGE_PAGES_FROM_BYTES);
            }
        } else if (releasing) {
            collapseTo = 0;
            long surplusBytes = pages.residentBytes() - neededBytes();
            releasing = pages.release(Math.min(STEP_BYTES, surplusBytes), RawMemory.UNSAFE.pageSize());
        } else if (collapseFrom < collapseTo) {
            Madvise.advise(collapseFrom, HUGE_PAGE_BYTES, Madvise.COLLAPSE);
            collapseFrom += HUGE_PAGE_BYTES;
        } else {
            return false;
        }
        return true;
    }
}
