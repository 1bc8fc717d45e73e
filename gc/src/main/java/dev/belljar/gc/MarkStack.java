package dev.belljar.gc;

import static dev.belljar.gc.RawMemory.UNSAFE;

/**
 * A stack of longs in raw memory, since it can grow with the guest's heap and the host's may be small. The marker's
 * inner loop reserves room and then moves {@link #top} itself.
 */
final class MarkStack {
    private static final int MIN_BYTES = 32 << 10;

    /** The address above the last item. */
    long top;

    private long bottom;
    private long limit;

    long size() {
        return (top - bottom) / Long.BYTES;
    }

    boolean isEmpty() {
        return top == bottom;
    }

    void reserve(long items) {
        if (top + items * Long.BYTES > limit) {
            grow(items * Long.BYTES);
        }
    }

    private void grow(long extraBytes) {
        long usedBytes = top - bottom;
        long capacity = Math.max(MIN_BYTES, 2 * (usedBytes + extraBytes));
        bottom = UNSAFE.reallocateMemory(bottom, capacity);
        top = bottom + usedBytes;
        limit = bottom + capacity;
    }

    void push(long item) {
        reserve(1);
        UNSAFE.putLong(top, item);
        top += Long.BYTES;
    }

    long pop() {
        top -= Long.BYTES;
        return UNSAFE.getLong(top);
    }

    /** Moves the oldest items, which in a depth-first walk stand for the most work. At most half may be moved. */
    void moveOldest(long items, MarkStack target) {
        for (long slot = bottom; slot < bottom + items * Long.BYTES; slot += Long.BYTES) {
            target.push(UNSAFE.getLong(slot));
            UNSAFE.putLong(slot, pop());
        }
    }

    /** Empties the stack and frees its memory. It can be used again. */
    void discard() {
        UNSAFE.freeMemory(bottom);
        bottom = 0;
        top = 0;
        limit = 0;
    }
}
