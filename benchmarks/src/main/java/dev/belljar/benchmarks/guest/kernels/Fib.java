package dev.belljar.benchmarks.guest.kernels;

import java.util.function.LongSupplier;

/** Stresses static calls and recursion. */
public final class Fib implements LongSupplier {
    private final int[] arguments = {27, 28, 29};

    private static int fib(int n) {
        return n < 2 ? n : fib(n - 1) + fib(n - 2);
    }

    @Override
    public long getAsLong() {
        long checksum = 0;
        for (int n : arguments) {
            checksum = checksum * 31 + fib(n);
        }
        return checksum;
    }
}
