package dev.belljar.benchmarks.guest.programs;

import java.util.function.LongSupplier;

/** Fast Fourier transforms of small and large signals. */
public final class Fourier implements LongSupplier {
    private static double transform(int size) {
        double[] real = new double[size];
        double[] imaginary = new double[size];
        for (int i = 0; i < size; i++) {
            real[Integer.reverse(i) >>> (1 + Integer.numberOfLeadingZeros(size))] = i % 7;
        }
        for (int half = 1; half < size; half *= 2) {
            for (int k = 0; k < half; k++) {
                double cosine = Math.cos(Math.PI * k / half);
                double sine = -Math.sin(Math.PI * k / half);
                for (int low = k; low < size; low += 2 * half) {
                    int high = low + half;
                    double x = real[high] * cosine - imaginary[high] * sine;
                    double y = real[high] * sine + imaginary[high] * cosine;
                    real[high] = real[low] - x;
                    imaginary[high] = imaginary[low] - y;
                    real[low] += x;
                    imaginary[low] += y;
                }
            }
        }
        return real[1] + imaginary[3];
    }

    @Override
    public long getAsLong() {
        double total = transform(1 << 15);
        for (int i = 0; i < 300; i++) {
            total += transform(64);
        }
        return Math.round(total * 1000);
    }
}
