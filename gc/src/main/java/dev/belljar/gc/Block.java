package dev.belljar.gc;

/** Consecutive pages cut into equal cells. A large object is the only cell of its block. */
final class Block {
    final long start;
    final int pages;
    final int sizeClass;
    final long cellBytes;
    final long cellsEnd;

    /** Beyond this many bytes the block was fresh from the system, and so zero. */
    final long staleBytes;

    /** The size of the marked cells when the block was last swept. */
    long oldBytes;

    /** Cells below this have been offered to a thread since the block was last swept. */
    long unclaimed;

    Block(long start, int pages, int sizeClass, long staleBytes) {
        this.staleBytes = staleBytes;
        this.start = start;
        this.pages = pages;
        this.sizeClass = sizeClass;
        long bytes = (long) pages * PageSpace.PAGE_BYTES;
        cellBytes = sizeClass == SizeClasses.LARGE ? bytes : SizeClasses.cellBytes(sizeClass);
        cellsEnd = start + bytes - bytes % cellBytes;
        unclaimed = start;
    }

    long end() {
        return start + (long) pages * PageSpace.PAGE_BYTES;
    }

    long cellContaining(long address) {
        return address - (address - start) % cellBytes;
    }
}
