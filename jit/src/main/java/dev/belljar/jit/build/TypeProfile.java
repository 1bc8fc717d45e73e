package dev.belljar.jit.build;

import dev.belljar.vm.code.Instructions;
import dev.belljar.vm.code.Ops;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestClass;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The classes that an instruction has met, the most frequent first.
 *
 * @param complete whether the instruction has run and these are all of them
 */
record TypeProfile(List<Row> rows, long total, boolean complete, boolean sawNull) {
    static final TypeProfile NONE = new TypeProfile(List.of(), 0, false, true);

    record Row(GuestClass type, long count) {}

    static TypeProfile read(long pc, Dependencies dependencies) {
        List<Row> rows = new ArrayList<>();
        long others = Integer.toUnsignedLong(Instructions.immediate(pc));
        long total = others;
        boolean sawNull = others != 0;
        for (long row = pc + Long.BYTES; row < pc + Ops.PROFILE_BYTES; row += Long.BYTES) {
            int shape = Memory.getInt(row);
            long count = Math.max(1, Integer.toUnsignedLong(Memory.getInt(row + Integer.BYTES)));
            if (shape == Ops.NULL_SHAPE) {
                sawNull = true;
            } else if (shape != 0) {
                rows.add(new Row(dependencies.add(dependencies.vm().classes().byShape(shape)), count));
                total += count;
            }
        }
        rows.sort((one, other) -> Long.compare(other.count, one.count));
        return total == 0 ? NONE : new TypeProfile(rows, total, others == 0, sawNull);
    }

    /** The one class that has been met, if there is just one. */
    @Nullable
    GuestClass onlyType() {
        return complete && rows.size() == 1 ? rows.getFirst().type : null;
    }

    double shareOf(List<Row> some) {
        long count = 0;
        for (Row row : some) {
            count += row.count;
        }
        return (double) count / total;
    }
}
