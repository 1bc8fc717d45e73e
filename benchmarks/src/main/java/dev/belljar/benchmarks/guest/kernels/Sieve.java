package dev.belljar.benchmarks.guest.kernels;

import java.util.Arrays;
import java.util.function.LongSupplier;

/** Stresses int array loads, stores and bounds checks. */
public final class Sieve implements LongSupplier {
    private final int[] smallestFactor = new int[200_000];

    private void sieve() {
        Arrays.fill(smallestFactor, 0);
        for (int i = 2; i < smallestFactor.length; i++) {
            if (smallestFactor[i] != 0) {
                continue;
            }
            for (int multiple = i; multiple < smallestFactor.length; multiple += i) {
                if (smallestFactor[multiple] == 0) {
                    smallestFactor[multiple] = i;
                }
            }
        }
    }

    @Override
    public long getAsLong() {
        long checksum = 0;
        for (int round = 0; round < 3; round++) {
            sieve();
            int primes = 0;
            long factorSum = 0;
            for (int i = 2; i < smallestFactor.length; i++) {
                if (smallestFactor[i] == i) {
                    primes++;
                }
                factorSum += smallestFactor[i];
            }
            checksum = checksum * 31 + factorSum + primes;
        }
        return checksum;
    }
}
