package dev.belljar.jit.runtime;

import static dev.belljar.jit.runtime.BulkOperations.lacks;
import static dev.belljar.jit.runtime.HostLibrary.MAX_STEPS;
import static dev.belljar.jit.runtime.HostLibrary.read;
import static dev.belljar.jit.runtime.HostLibrary.write;
import static dev.belljar.jit.runtime.TextOperations.REFUSED;

import dev.belljar.vm.heap.Memory;
import java.util.Arrays;

/** Sorts numbers with the host's vector instructions. It answers as {@link TextOperations} does. */
public final class SortRoutines {
    private static final int MAX_ELEMENTS = MAX_STEPS / 32;

    private SortRoutines() {}

    /** The kind is one of {@code IJFD}. A longer range is partitioned by the guest, and comes back in pieces. */
    public static long sort(int kind, long sorter, long array, int from, int to) {
        int count = to - from;
        if (sorter != 0 || count > MAX_ELEMENTS || lacks(array, from, count)) {
            return REFUSED;
        }
        int shift = Memory.sizeShift((char) kind);
        long offset = (long) from << shift;
        long bytes = (long) count << shift;
        Object copy = switch (kind) {
            case 'I' -> new int[count];
            case 'J' -> new long[count];
            case 'F' -> new float[count];
            default -> new double[count];
        };
        switch (read(array, offset, copy, bytes)) {
            case int[] ints -> Arrays.sort(ints);
            case long[] longs -> Arrays.sort(longs);
            case float[] floats -> Arrays.sort(floats);
            default -> Arrays.sort((double[]) copy);
        }
        write(copy, array, offset, bytes);
        return 0;
    }
}
