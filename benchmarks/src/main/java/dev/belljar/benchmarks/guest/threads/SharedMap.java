package dev.belljar.benchmarks.guest.threads;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;

/** Several threads count into one concurrent map. */
public final class SharedMap implements LongSupplier {
    private final Workers workers = new Workers();

    @Override
    public long getAsLong() {
        Map<Integer, Long> counts = new ConcurrentHashMap<>();
        workers.runAll(worker -> {
            for (int i = 0; i < 15_000; i++) {
                counts.merge((i * 31 + worker) % 4096, 1L, Long::sum);
            }
            return 0;
        });
        long checksum = 0;
        for (Map.Entry<Integer, Long> count : counts.entrySet()) {
            checksum += count.getKey() * count.getValue();
        }
        return checksum;
    }
}
