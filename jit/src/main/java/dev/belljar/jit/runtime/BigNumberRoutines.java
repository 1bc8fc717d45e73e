package dev.belljar.jit.runtime;

import static dev.belljar.jit.runtime.BulkOperations.lacks;
import static dev.belljar.jit.runtime.HostLibrary.MAX_STEPS;
import static dev.belljar.jit.runtime.HostLibrary.ints;
import static dev.belljar.jit.runtime.HostLibrary.routine;
import static dev.belljar.jit.runtime.HostLibrary.write;
import static dev.belljar.jit.runtime.TextOperations.REFUSED;

import java.lang.invoke.MethodHandle;
import java.math.BigInteger;

/** The multiplications of {@link BigInteger}. Each answers as {@link TextOperations} does. */
public final class BigNumberRoutines {
    /** For fewer products of words than this, the copies cost more than the host saves. */
    private static final int MIN_PRODUCTS = 25;

    private static final MethodHandle MULTIPLY =
            routine(BigInteger.class, "multiplyToLen", int[].class, int.class, int[].class, int.class, int[].class);
    private static final MethodHandle SQUARE =
            routine(BigInteger.class, "squareToLen", int[].class, int.class, int[].class);
    private static final MethodHandle MONTGOMERY_MULTIPLY = routine(
            BigInteger.class,
            "montgomeryMultiply",
            int[].class,
            int[].class,
            int[].class,
            int.class,
            long.class,
            int[].class);
    private static final MethodHandle MONTGOMERY_SQUARE =
            routine(BigInteger.class, "montgomerySquare", int[].class, int[].class, int.class, long.class, int[].class);

    private BigNumberRoutines() {}

    public static long multiply(long x, int xLength, long y, int yLength, long product) throws Throwable {
        long products = (long) xLength * yLength;
        if (products < MIN_PRODUCTS
                || products > MAX_STEPS
                || isUnfit(x, xLength)
                || isUnfit(y, yLength)
                || lacks(product, 0, xLength + yLength)) {
            return REFUSED;
        }
        int[] result = (int[]) MULTIPLY.invokeExact(ints(x, xLength), xLength, ints(y, yLength), yLength, (int[]) null);
        return store(result, product, xLength + yLength);
    }

    public static long square(long x, int length, long product) throws Throwable {
        if ((long) length * length > MAX_STEPS || isUnfit(x, length) || lacks(product, 0, 2 * length)) {
            return REFUSED;
        }
        return store((int[]) SQUARE.invokeExact(ints(x, length), length, (int[]) null), product, 2 * length);
    }

    /** Squares if both factors are one array. */
    public static long montgomery(long x, long y, long modulus, int length, long inverse, long product)
            throws Throwable {
        if (isUnfit(x, length)
                || isUnfit(y, length)
                || isUnfit(modulus, length)
                || isUnfit(product, length)
                || length % 2 != 0) {
            return REFUSED;
        }
        int[] result = x == y
                ? (int[]) MONTGOMERY_SQUARE.invokeExact(
                        ints(x, length), ints(modulus, length), length, inverse, (int[]) null)
                : (int[]) MONTGOMERY_MULTIPLY.invokeExact(
                        ints(x, length), ints(y, length), ints(modulus, length), length, inverse, (int[]) null);
        return store(result, product, length);
    }

    private static boolean isUnfit(long number, int length) {
        return length == 0 || lacks(number, 0, length);
    }

    private static long store(int[] result, long product, int length) {
        write(result, product, 0, (long) length * Integer.BYTES);
        return 0;
    }
}
