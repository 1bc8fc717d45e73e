package dev.belljar.gc;

/**
 * A row of cells of one size that only one thread may allocate in. Claims start small and double, so a thread that
 * allocates little holds little.
 */
final class Claim {
    private static final int MIN_BYTES = 128;
    static final int MAX_BYTES = 32 << 10;

    long next;
    long end;
    boolean allFree;
    int wantedBytes = MIN_BYTES;

    void grow() {
        wantedBytes = Math.min(MAX_BYTES, 2 * wantedBytes);
    }

    void abandon() {
        next = 0;
        end = 0;
        wantedBytes = Math.max(MIN_BYTES, wantedBytes / 8);
    }
}
