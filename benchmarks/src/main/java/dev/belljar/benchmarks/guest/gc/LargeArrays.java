package dev.belljar.benchmarks.guest.gc;

import java.util.function.LongSupplier;

/** Allocates arrays too large for any size class, keeping a few so that the free space fragments. */
public final class LargeArrays implements LongSupplier {
    private final byte[][] kept = new byte[7][];

    @Override
    public long getAsLong() {
        long checksum = 0;
        for (int i = 0; i < 32; i++) {
            byte[] array = new byte[(1 + i * 5 % 16) << 16];
            kept[i * i % kept.length] = array;
            checksum += array.length + array[array.length - 1];
        }
        return checksum;
    }
}
