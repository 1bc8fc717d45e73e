package dev.belljar.benchmarks.guest.gc;

import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.LongSupplier;

/** Fills a weak map with keys that mostly die, which keeps reference processing busy. */
public final class WeakKeys implements LongSupplier {
    private final Map<Object, Integer> map = new WeakHashMap<>();
    private final Object[] held = new Object[500];

    @Override
    public long getAsLong() {
        for (int i = 0; i < 10_000; i++) {
            Object key = new Object();
            held[i % held.length] = key;
            map.put(key, i);
        }
        long checksum = 0;
        for (Object key : held) {
            checksum += map.getOrDefault(key, 0);
        }
        return checksum;
    }
}
