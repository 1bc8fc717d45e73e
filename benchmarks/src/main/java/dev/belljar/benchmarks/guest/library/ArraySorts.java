package dev.belljar.benchmarks.guest.library;

import java.util.Arrays;
import java.util.Random;
import java.util.function.LongSupplier;

/** The library's sorts, of numbers and of strings, in small arrays and large. */
public final class ArraySorts implements LongSupplier {
    private final int[] ints = new Random(9).ints(50_000).toArray();
    private final double[] doubles = new Random(10).doubles(10_000).toArray();
    private final String[] names =
            new Random(11).ints(5000).mapToObj(Integer::toHexString).toArray(String[]::new);

    @Override
    public long getAsLong() {
        long checksum = 0;
        for (int from = 0; from < 10_000; from += 20) {
            int[] few = Arrays.copyOfRange(ints, from, from + 20);
            Arrays.sort(few);
            checksum += few[10];
        }
        int[] sortedInts = ints.clone();
        double[] sortedDoubles = doubles.clone();
        String[] sortedNames = names.clone();
        Arrays.sort(sortedInts);
        Arrays.sort(sortedDoubles);
        Arrays.sort(sortedNames);
        return checksum + Arrays.hashCode(sortedInts) + Arrays.hashCode(sortedDoubles) + Arrays.hashCode(sortedNames);
    }
}
