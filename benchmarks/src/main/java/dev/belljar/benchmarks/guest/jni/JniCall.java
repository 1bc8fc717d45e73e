package dev.belljar.benchmarks.guest.jni;

import java.io.IOException;
import java.util.function.LongSupplier;

/** Calls a native method 100,000 times. */
public final class JniCall implements LongSupplier {
    public JniCall() throws IOException, InterruptedException {
        WorkloadLibrary.load();
    }

    private static native int add(int a, int b);

    @Override
    public long getAsLong() {
        long checksum = 0;
        for (int i = 0; i < 100_000; i++) {
            checksum += add(i, 7);
        }
        return checksum;
    }
}
