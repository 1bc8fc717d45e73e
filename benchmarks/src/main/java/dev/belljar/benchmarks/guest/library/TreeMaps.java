package dev.belljar.benchmarks.guest.library;

import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.LongSupplier;

/** Fills, searches and thins a small tree map many times, and a large one once. */
public final class TreeMaps implements LongSupplier {
    private static long exercise(int size, Random random) {
        TreeMap<Integer, Integer> map = new TreeMap<>();
        long checksum = 0;
        for (int i = 0; i < size; i++) {
            map.merge(random.nextInt(4 * size), 1, Integer::sum);
        }
        for (int i = 0; i < size; i++) {
            Map.Entry<Integer, Integer> floor = map.floorEntry(random.nextInt(4 * size));
            if (floor != null && i % 2 == 0) {
                checksum += floor.getValue();
                map.remove(floor.getKey());
            }
        }
        return checksum + map.headMap(size).size();
    }

    @Override
    public long getAsLong() {
        Random random = new Random(6);
        long checksum = exercise(10_000, random);
        for (int i = 0; i < 200; i++) {
            checksum += exercise(50, random);
        }
        return checksum;
    }
}
