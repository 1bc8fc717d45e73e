package dev.belljar.vm.verifier;

import java.util.Arrays;
import java.util.BitSet;

/**
 * The subroutines that every path to an instruction has entered, outermost first, each with the locals touched since
 * (JVMS 4.10.2.5). Immutable: an operation that changes nothing returns the same instance.
 */
final class Subroutines {
    static final Subroutines NONE = new Subroutines(new int[0], new BitSet[0]);
    static final int NOT_ENTERED = -1;

    private final int[] entries;
    private final BitSet[] touched;

    private Subroutines(int[] entries, BitSet[] touched) {
        this.entries = entries;
        this.touched = touched;
    }

    int depthOf(int entryBci) {
        for (int depth = 0; depth < entries.length; depth++) {
            if (entries[depth] == entryBci) {
                return depth;
            }
        }
        return NOT_ENTERED;
    }

    boolean hasTouched(int depth, int slot) {
        return touched[depth].get(slot);
    }

    /** The number of slots that a copy takes, which also bounds the steps of an operation. */
    int weight() {
        int weight = 0;
        for (BitSet slots : touched) {
            weight += 2 + slots.length() / Integer.SIZE;
        }
        return weight;
    }

    Subroutines enter(int entryBci) {
        Subroutines deeper = withDepth(entries.length + 1);
        deeper.entries[entries.length] = entryBci;
        deeper.touched[entries.length] = new BitSet();
        return deeper;
    }

    Subroutines withDepth(int depth) {
        return depth == 0 ? NONE : new Subroutines(Arrays.copyOf(entries, depth), Arrays.copyOf(touched, depth));
    }

    Subroutines touch(int slot) {
        Subroutines result = this;
        for (int depth = 0; depth < entries.length; depth++) {
            if (!touched[depth].get(slot)) {
                result = result == this ? withDepth(entries.length) : result;
                result.touched[depth] = (BitSet) touched[depth].clone();
                result.touched[depth].set(slot);
            }
        }
        return result;
    }

    /** Keeps the subroutines that both have entered in the same order, with what either has touched. */
    Subroutines merge(Subroutines other, Budget budget) {
        if (other == this || this == NONE) {
            return this;
        }
        Subroutines common = withDepth(entries.length);
        int count = 0;
        int lastMatch = NOT_ENTERED;
        boolean widened = false;
        for (int depth = 0; depth < entries.length; depth++) {
            budget.spend(other.entries.length);
            int match = other.depthOf(entries[depth]);
            if (match > lastMatch) {
                lastMatch = match;
                BitSet union = (BitSet) touched[depth].clone();
                union.or(other.touched[match]);
                widened |= !union.equals(touched[depth]);
                common.entries[count] = entries[depth];
                common.touched[count++] = union;
            }
        }
        budget.spend(weight() + other.weight());
        return widened || count < entries.length ? common.withDepth(count) : this;
    }
}
