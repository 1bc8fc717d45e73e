package dev.belljar.benchmarks.guest.library;

import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;

/** Counts and ranks keys in concurrent maps, from one thread. */
public final class ConcurrentMaps implements LongSupplier {
    private final Map<String, LongAdder> counts = new ConcurrentHashMap<>();
    private final Map<Long, String> ranks = new ConcurrentSkipListMap<>();

    @Override
    public long getAsLong() {
        counts.clear();
        ranks.clear();
        Random random = new Random(7);
        for (int i = 0; i < 40_000; i++) {
            counts.computeIfAbsent("user-" + random.nextInt(4000), _ -> new LongAdder())
                    .add(i);
        }
        counts.forEach((name, count) -> ranks.put(count.sum(), name));
        return ranks.toString().hashCode();
    }
}
