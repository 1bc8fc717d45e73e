package dev.belljar.gc;

import java.util.Arrays;

/** A growable stack of longs with no checks beyond the array's own, for the marker's inner loop. */
final class LongStack {
    private static final int INITIAL_CAPACITY = 256;

    private long[] items = new long[INITIAL_CAPACITY];
    private int size;

    void push(long item) {
        if (size == items.length) {
            items = Arrays.copyOf(items, 2 * size);
        }
        items[size++] = item;
    }

    long pop() {
        return items[--size];
    }

    int size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }
}
