package dev.belljar.benchmarks.guest.gc;

import java.util.function.LongSupplier;

/** Allocates objects of mixed sizes that escape and die young. */
public final class ShortLived implements LongSupplier {
    private final int[][] recent = new int[256][];

    @Override
    public long getAsLong() {
        long checksum = 0;
        for (int i = 0; i < 100_000; i++) {
            int[] fresh = new int[1 + i % 24];
            recent[i % recent.length] = fresh;
            checksum += fresh.length + fresh[0];
        }
        return checksum;
    }
}
