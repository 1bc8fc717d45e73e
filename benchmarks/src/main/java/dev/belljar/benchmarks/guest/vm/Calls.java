package dev.belljar.benchmarks.guest.vm;

import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;

/** Makes interface calls from one site to more receiver types than any compiler inlines. */
public final class Calls implements LongSupplier {
    private final IntUnaryOperator[] steps = {
        x -> x + 7, x -> x * 3, x -> x ^ 0x55, x -> x >>> 1, x -> ~x, x -> x - 11, x -> x << 2, x -> x | 9
    };

    @Override
    public long getAsLong() {
        long checksum = 0;
        for (int i = 0; i < 300_000; i++) {
            checksum += steps[i % steps.length].applyAsInt(i);
        }
        return checksum;
    }
}
