package dev.belljar.benchmarks.guest.kernels;

import java.util.function.LongSupplier;

/** Stresses floating-point arithmetic in a loop with no memory access. */
public final class Mandelbrot implements LongSupplier {
    private static final int SIZE = 120;
    private static final int LIMIT = 200;

    @Override
    public long getAsLong() {
        long checksum = 0;
        for (int row = 0; row < SIZE; row++) {
            for (int column = 0; column < SIZE; column++) {
                checksum = checksum * 31 + escapeTime(2.0 * column / SIZE - 1.5, 2.0 * row / SIZE - 1);
            }
        }
        return checksum;
    }

    private static int escapeTime(double real, double imaginary) {
        double x = 0;
        double y = 0;
        int steps = 0;
        for (; steps < LIMIT && x * x + y * y <= 4; steps++) {
            double next = x * x - y * y + real;
            y = 2 * x * y + imaginary;
            x = next;
        }
        return steps;
    }
}
