package dev.belljar.benchmarks.guest.vm;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Allocates small objects that escape. */
public final class Allocation implements LongSupplier {
    private record Cell(int value, @Nullable Cell next) {}

    @Override
    public long getAsLong() {
        long checksum = 0;
        for (int round = 0; round < 200; round++) {
            Cell list = null;
            for (int i = 0; i < 1000; i++) {
                list = new Cell(i ^ round, list);
            }
            for (Cell cell = list; cell != null; cell = cell.next()) {
                checksum += cell.value();
            }
        }
        return checksum;
    }
}
