package dev.belljar.benchmarks.guest.jni;

import java.io.IOException;
import java.util.function.LongSupplier;

/** Has C call a method 10,000 times, through the variadic {@code CallIntMethod}. */
public final class JniCallback implements LongSupplier {
    public JniCallback() throws IOException, InterruptedException {
        WorkloadLibrary.load();
    }

    private native long callBack(int times);

    int step(int value) {
        return value + 7;
    }

    @Override
    public long getAsLong() {
        return callBack(10_000);
    }
}
