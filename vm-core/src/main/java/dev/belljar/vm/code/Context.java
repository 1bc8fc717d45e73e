package dev.belljar.vm.code;

import dev.belljar.vm.classfile.ExceptionHandler;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The method's body, or one inlined call of a subroutine. The same bytecode is decoded once for each that reaches it. */
final class Context {
    static final int NOT_REACHED = -1;
    static final int PENDING = -2;

    final int id;
    final @Nullable Context caller;
    final int callBci;
    final int entryBci;
    /** The locals in which this call's return address has been stored. */
    final BitSet returnAddressLocals = new BitSet(0);
    /** Where the block that starts at each bytecode index was emitted. */
    final int[] positions;

    Context(int id, @Nullable Context caller, int callBci, int entryBci, int codeLength) {
        this.id = id;
        this.caller = caller;
        this.callBci = callBci;
        this.entryBci = entryBci;
        this.positions = new int[codeLength];
        Arrays.fill(positions, NOT_REACHED);
    }

    /** A handler that also covers the call of a subroutine lies outside it. */
    Context ofHandler(ExceptionHandler handler) {
        return caller != null && handler.covers(callBci) ? caller.ofHandler(handler) : this;
    }

    /** Subroutines cannot recurse, so a second call means that a jump has left the first. */
    Context outside(int subroutineBci) {
        for (Context context = this; context.caller != null; context = context.caller) {
            if (context.entryBci == subroutineBci) {
                return context.caller;
            }
        }
        return this;
    }

    /** The call that a {@code ret} through this local returns from. */
    @Nullable
    Context returningThrough(int local) {
        return caller == null ? null : returnAddressLocals.get(local) ? this : caller.returningThrough(local);
    }
}
