package dev.belljar.benchmarks.guest.library;

import java.math.BigInteger;
import java.util.Random;
import java.util.function.LongSupplier;

/** Modular powers as in RSA, and the decimal digits of a large factorial. */
public final class BigNumbers implements LongSupplier {
    private final BigInteger modulus = new BigInteger(1024, new Random(1)).setBit(0);
    private final BigInteger exponent = new BigInteger(1024, new Random(2));

    private static BigInteger product(int from, int to) {
        int middle = (from + to) >>> 1;
        return from == to ? BigInteger.valueOf(from) : product(from, middle).multiply(product(middle + 1, to));
    }

    @Override
    public long getAsLong() {
        BigInteger value = BigInteger.TWO;
        for (int i = 0; i < 4; i++) {
            value = value.modPow(exponent, modulus);
        }
        return value.longValue() + product(1, 3000).toString().hashCode();
    }
}
