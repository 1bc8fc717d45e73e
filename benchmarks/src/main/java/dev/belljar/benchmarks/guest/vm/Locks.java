package dev.belljar.benchmarks.guest.vm;

import java.util.function.LongSupplier;

/** Takes and releases monitors that no other thread wants. */
public final class Locks implements LongSupplier {
    private final Object[] locks = {new Object(), new Object(), new Object()};

    @Override
    public long getAsLong() {
        long checksum = 0;
        for (int i = 0; i < 100_000; i++) {
            synchronized (locks[i % locks.length]) {
                checksum = checksum * 31 + i;
            }
        }
        return checksum;
    }
}
