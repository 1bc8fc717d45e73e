package dev.belljar.benchmarks.guest.vm;

import java.util.function.LongSupplier;

/** Throws exceptions, with their stack traces, through a few frames. */
public final class Exceptions implements LongSupplier {
    @Override
    public long getAsLong() {
        long checksum = 0;
        for (int i = 0; i < 2_000; i++) {
            try {
                checksum += descend(i, i % 8);
            } catch (IllegalArgumentException e) {
                checksum *= 31;
            }
        }
        return checksum;
    }

    private static int descend(int value, int depth) {
        if (depth > 0) {
            return descend(value, depth - 1) + 1;
        }
        if (value % 3 != 0) {
            throw new IllegalArgumentException("not a multiple of three");
        }
        return value;
    }
}
