package dev.belljar.benchmarks.guest.threads;

import java.util.function.LongSupplier;

/** Several threads compete for one monitor. */
public final class ContendedLock implements LongSupplier {
    private final Workers workers = new Workers();
    private long total;

    @Override
    public long getAsLong() {
        total = 0;
        workers.runAll(worker -> {
            for (int i = 0; i < 20_000; i++) {
                add(i ^ worker);
            }
            return 0;
        });
        return total;
    }

    private synchronized void add(int amount) {
        total += amount;
    }
}
