package dev.belljar.benchmarks.guest.gc;

import java.util.Arrays;
import java.util.function.LongSupplier;

/** Replaces entries all over a large long-lived table, so that young objects survive and old ones die. */
public final class LiveSet implements LongSupplier {
    private record Entry(int key, long[] payload) {}

    private final Entry[] table = new Entry[1 << 18];
    private int position;

    public LiveSet() {
        Arrays.setAll(table, key -> new Entry(key, new long[4]));
    }

    @Override
    public long getAsLong() {
        long checksum = 0;
        for (int i = 0; i < 30_000; i++) {
            position = (position + 40_503) & (table.length - 1);
            Entry old = table[position];
            checksum += old.key() - position + old.payload().length;
            table[position] = new Entry(position, new long[4]);
        }
        return checksum;
    }
}
