package dev.belljar.gc;

/**
 * Marks all that is reachable from the roots and cards it is given. The collecting thread leads, and calls on helper
 * threads once the job has proved big enough to repay waking them.
 */
final class Tracer implements RootVisitor, AutoCloseable {
    private static final int MAX_MARKERS = 8;
    private static final int SOLO_STEPS = 64 << 10;
    private static final int STEPS_BETWEEN_OFFERS = 2048;

    /** A shallower stack is a walk along a list, which cannot be split. */
    private static final int MIN_ITEMS_TO_SPLIT = 8;

    private final int helperCount = Math.min(MAX_MARKERS, Runtime.getRuntime().availableProcessors()) - 1;
    private final WorkPool pool = new WorkPool();
    private final HeapParts heap;
    private final ReferenceProcessor references;
    private final Marker leader;
    private int helpersStarted;

    /** Helpers read it after taking work, which orders them behind the write. */
    private boolean full;

    Tracer(HeapParts heap, ReferenceProcessor references) {
        this.heap = heap;
        this.references = references;
        leader = new Marker(heap, references);
    }

    Marker prepare(boolean fullCollection) {
        full = fullCollection;
        leader.configure(full, false);
        return leader;
    }

    @Override
    public void visit(long reference) {
        leader.mark(reference);
    }

    void trace() {
        leader.advance(SOLO_STEPS);
        do {
            while (!leader.work.isEmpty()) {
                if (shouldOffer(leader)) {
                    startHelpers();
                    pool.offer(leader.work);
                }
                leader.configure(full, !pool.isQuiet());
                leader.advance(STEPS_BETWEEN_OFFERS);
            }
        } while (pool.takeAsLeader(leader.work));
        leader.work.discard();
    }

    private boolean shouldOffer(Marker marker) {
        return helperCount > 0 && marker.work.size() >= MIN_ITEMS_TO_SPLIT && pool.isEmpty();
    }

    private void startHelpers() {
        while (helpersStarted < helperCount && Daemons.tryStart("belljar-marker", new Helper())) {
            helpersStarted++;
        }
    }

    private final class Helper implements Runnable {
        @Override
        public void run() {
            Marker marker = new Marker(heap, references);
            while (pool.takeAsHelper(marker.work)) {
                Throwable failure = null;
                try {
                    marker.configure(full, true);
                    while (marker.advance(STEPS_BETWEEN_OFFERS)) {
                        if (shouldOffer(marker)) {
                            pool.offer(marker.work);
                        }
                    }
                } catch (RuntimeException | Error thrown) {
                    failure = thrown;
                }
                marker.work.discard();
                pool.rest(failure);
            }
        }
    }

    @Override
    public void close() {
        pool.close();
        leader.work.discard();
    }
}
