package dev.belljar.gc;

/**
 * Decides when to collect, how much, and how many pages the heap may use and keep. The heap's lock guards it.
 *
 * <p>The young budget starts small, and grows while collections take a noticeable share of the time. The old generation may double between full collections.
 */
final class SizingPolicy {
    private static final long MB = 1 << 20;
    private static final long MIN_YOUNG_BYTES = 16 * MB;
    private static final long MIN_YOUNG_CEILING_BYTES = 64 * MB;
    private static final long MIN_OLD_GROWTH_BYTES = 32 * MB;
    private static final double GROW_ABOVE_TIME_SHARE = 0.04;
    private static final double SHRINK_BELOW_TIME_SHARE = 0.015;
    /** Past the least ceiling memory counts for more, so the shares above grow by this factor. */
    private static final double LARGE_BUDGET_TOLERANCE = 2;

    private static final double SMOOTHING = 0.25;

    /** Free cells can be trapped between survivors. Up to this many times the maximum in pages makes up for them. */
    private static final int MAX_STRETCH = 2;

    /** So many full collections in a row, each after less than 1% of the heap was allocated, mean it is exhausted. */
    private static final int FUTILE_COLLECTIONS = 8;

    private static final int FUTILE_DIVISOR = 100;

    /** Under stress, a full collection comes whenever this many times the old generation has been allocated. */
    private static final int STRESS_TURNOVER = 4;

    /** Memory is kept for between one and two such periods after it was last needed. */
    private static final long RETENTION_NANOS = 2_000_000_000L;

    /** Survivors that have died since can be cleared out of riddled blocks for this share of the time. */
    private static final double TIDYING_TIME_SHARE = 0.03;

    /**
     * A collection that has just ended.
     *
     * @param pageBytes the size of the pages it left in use
     * @param idleBytes the size of the small holes in them
     */
    record Outcome(
            CollectionKind kind,
            long beforeBytes,
            long afterBytes,
            long pageBytes,
            long idleBytes,
            long startNanos,
            long endNanos) {}

    private final HeapOptions options;
    private long youngBudgetBytes = MIN_YOUNG_BYTES;
    private double youngTimeShare;
    private long lastEndNanos;

    private long oldBytes;
    private long pageLimitBytes;
    private long fullAboveOldBytes;
    private long fullAbovePageBytes;
    private long allocatedSinceFull;
    private long tidyFromNanos;
    private boolean fullIsDue;
    private int futileCollections;

    private long periodStartNanos;
    private long peakPageBytes;
    private long earlierPeakPageBytes;

    SizingPolicy(HeapOptions options, long nowNanos) {
        this.options = options;
        lastEndNanos = nowNanos;
        tidyFromNanos = nowNanos;
        periodStartNanos = nowNanos;
        planOldGrowth(0);
    }

    /** Whether a thread may take more memory, of at least {@code bytes}, before the next collection. */
    boolean allows(long claimedBytes, long bytes) {
        return claimedBytes < (options.stressed() ? options.stressBytes() : youngBudgetBytes)
                && oldBytes + claimedBytes + bytes <= options.maxBytes();
    }

    /** Whether small holes of this size in all may stay unused. */
    boolean toleratesIdle(long idleBytes) {
        return idleBytes < Math.min(Math.max(MIN_YOUNG_BYTES, oldBytes / 2), (options.maxBytes() - oldBytes) / 4);
    }

    /** For a heap that begins with old objects. */
    void startFrom(long liveBytes, long pageBytes) {
        oldBytes = liveBytes;
        planOldGrowth(pageBytes);
    }

    long pageLimitBytes() {
        return pageLimitBytes;
    }

    /** Makes room for one large object that only fragmentation keeps out. */
    void stretchFor(long bytes, long pageBytes) {
        if (oldBytes + bytes <= options.maxBytes()) {
            pageLimitBytes = Math.max(
                    pageLimitBytes,
                    stretchedLimit(pageBytes + RawMemory.alignUp(bytes, PageSpace.PAGE_BYTES), oldBytes + bytes));
        }
    }

    CollectionKind nextKind() {
        return fullIsDue ? CollectionKind.FULL : CollectionKind.YOUNG;
    }

    boolean isThrashing() {
        return futileCollections >= FUTILE_COLLECTIONS;
    }

    void forgiveThrashing() {
        futileCollections = 0;
    }

    /** The memory worth keeping from the system. */
    long retainedBytes() {
        return Math.min(pageLimitBytes, Math.max(peakPageBytes, earlierPeakPageBytes));
    }

    /** Stops keeping memory for the sake of the recent past. */
    void forgetPeak(long pageBytes) {
        youngBudgetBytes = Math.min(youngBudgetBytes, Math.max(MIN_YOUNG_BYTES, oldBytes));
        earlierPeakPageBytes = 0;
        peakPageBytes = pageBytes + youngBudgetBytes;
    }

    void notePagesInUse(long pageBytes, long nowNanos) {
        if (nowNanos - periodStartNanos > RETENTION_NANOS) {
            periodStartNanos = nowNanos;
            earlierPeakPageBytes = peakPageBytes;
            peakPageBytes = 0;
        }
        peakPageBytes = Math.max(peakPageBytes, pageBytes);
    }

    void record(Outcome outcome) {
        long pageBytes = outcome.pageBytes();
        allocatedSinceFull += outcome.beforeBytes() - oldBytes;
        oldBytes = outcome.afterBytes();
        if (outcome.kind() == CollectionKind.YOUNG) {
            resizeYoung((double) (outcome.endNanos() - outcome.startNanos())
                    / Math.max(1, outcome.endNanos() - lastEndNanos));
        } else {
            planOldGrowth(pageBytes);
            long little = options.maxBytes() / FUTILE_DIVISOR;
            long room = Math.min(options.maxBytes() - oldBytes, pageLimitBytes - pageBytes);
            futileCollections = allocatedSinceFull < little && room < 2 * little ? futileCollections + 1 : 0;
            allocatedSinceFull = 0;
            tidyFromNanos =
                    outcome.endNanos() + (long) ((outcome.endNanos() - outcome.startNanos()) / TIDYING_TIME_SHARE);
        }
        youngBudgetBytes = Math.clamp(youngBudgetBytes, MIN_YOUNG_BYTES, Math.max(MIN_YOUNG_CEILING_BYTES, oldBytes));
        // With next to no room even young collections are futile, and only full ones are counted.
        boolean cramped = options.maxBytes() - oldBytes < Math.min(MB, options.maxBytes() / FUTILE_DIVISOR);
        fullIsDue = cramped
                || oldBytes > fullAboveOldBytes
                || pageBytes > fullAbovePageBytes
                || (!toleratesIdle(outcome.idleBytes()) && outcome.endNanos() > tidyFromNanos)
                || (options.stressed() && allocatedSinceFull > STRESS_TURNOVER * (oldBytes + options.stressBytes()));
        lastEndNanos = outcome.endNanos();
    }

    private void resizeYoung(double timeShare) {
        youngTimeShare += SMOOTHING * (timeShare - youngTimeShare);
        double tolerance = youngBudgetBytes >= MIN_YOUNG_CEILING_BYTES ? LARGE_BUDGET_TOLERANCE : 1;
        if (youngTimeShare > tolerance * GROW_ABOVE_TIME_SHARE) {
            youngBudgetBytes *= 2;
            youngTimeShare /= 2;
        } else if (youngTimeShare < tolerance * SHRINK_BELOW_TIME_SHARE) {
            youngBudgetBytes -= youngBudgetBytes / 4;
        }
    }

    /** A third of the room is always left to the young, or they would be collected ever more often. */
    private void planOldGrowth(long pageBytes) {
        pageLimitBytes = stretchedLimit(pageBytes, oldBytes);
        fullAboveOldBytes =
                oldBytes + Math.min(Math.max(oldBytes, MIN_OLD_GROWTH_BYTES), (options.maxBytes() - oldBytes) * 2 / 3);
        fullAbovePageBytes = pageBytes + (pageLimitBytes - pageBytes) * 2 / 3;
    }

    /** The maximum, unless less than a quarter of the free memory would be in whole pages. */
    private long stretchedLimit(long pageBytes, long liveBytes) {
        long maxBytes = options.maxBytes();
        return Math.clamp(pageBytes + (maxBytes - liveBytes) / 4, maxBytes, MAX_STRETCH * maxBytes);
    }
}
