package dev.belljar.benchmarks.guest.vm;

import java.util.Arrays;
import java.util.function.LongSupplier;

/** Stores references into an old array, allocating nothing. */
public final class Barriers implements LongSupplier {
    private final Integer[] slots = new Integer[1 << 14];

    public Barriers() {
        Arrays.setAll(slots, Integer::valueOf);
        System.gc();
    }

    @Override
    public long getAsLong() {
        // An even number of reversals leaves the array as it was.
        for (int round = 0; round < 40; round++) {
            for (int low = 0, high = slots.length - 1; low < high; low++, high--) {
                Integer swapped = slots[low];
                slots[low] = slots[high];
                slots[high] = swapped;
            }
        }
        return Arrays.hashCode(slots);
    }
}
