package dev.belljar.gc;

/** Decides when to collect, and how much. */
final class SizingPolicy {
    private static final long MB = 1 << 20;
    private static final long MIN_YOUNG_BYTES = 16 * MB;
    private static final long MIN_OLD_GROWTH_BYTES = 32 * MB;

    /** So many full collections in a row, each after less than 1% of the heap was allocated, mean it is exhausted. */
    private static final int FUTILE_COLLECTIONS = 8;

    private static final int FUTILE_DIVISOR = 100;

    private final HeapOptions options;
    private long youngBudgetBytes = MIN_YOUNG_BYTES;
    private long fullThresholdBytes;
    private long oldBytes;
    private long allocatedSinceFull;
    private int futileCollections;

    SizingPolicy(HeapOptions options) {
        this.options = options;
        fullThresholdBytes = fullThreshold(0);
    }

    /** How much may be allocated between collections. */
    long youngBudgetBytes() {
        return options.stressed() ? options.stressBytes() : youngBudgetBytes;
    }

    CollectionKind nextKind() {
        return oldBytes > fullThresholdBytes ? CollectionKind.FULL : CollectionKind.YOUNG;
    }

    boolean isThrashing() {
        return futileCollections >= FUTILE_COLLECTIONS;
    }

    void forgiveThrashing() {
        futileCollections = 0;
    }

    void record(CollectionReport report) {
        allocatedSinceFull += report.beforeBytes() - oldBytes;
        oldBytes = report.afterBytes();
        if (report.kind() != CollectionKind.YOUNG) {
            long little = options.maxBytes() / FUTILE_DIVISOR;
            boolean futile = allocatedSinceFull < little && options.maxBytes() - oldBytes < 2 * little;
            futileCollections = futile ? futileCollections + 1 : 0;
            allocatedSinceFull = 0;
            fullThresholdBytes = fullThreshold(oldBytes);
        }
        youngBudgetBytes = Math.max(MIN_YOUNG_BYTES, oldBytes / 2);
    }

    private long fullThreshold(long liveBytes) {
        return liveBytes
                + Math.min(Math.max(liveBytes, MIN_OLD_GROWTH_BYTES), (options.maxBytes() - liveBytes) * 2 / 3);
    }
}
