package dev.belljar.jit.graph;

import dev.belljar.vm.code.RegisterCode;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An interpreter frame as an exit must rebuild it. A caller's frame is in the middle of its call. */
public final class State {
    public final RegisterCode code;
    public final int position;
    public final int[] registers;
    public final @Nullable State caller;
    private final Node[] values;

    public State(RegisterCode code, int position, BitSet live, @Nullable Node[] all, @Nullable State caller) {
        this.code = code;
        this.position = position;
        this.caller = caller;
        registers = new int[live.cardinality()];
        values = new Node[registers.length];
        for (int i = 0, register = live.nextSetBit(0); register >= 0; register = live.nextSetBit(register + 1)) {
            registers[i] = register;
            values[i++] = Objects.requireNonNull(all[register]);
        }
    }

    /** The value of the register with this index in {@link #registers}. */
    public Node value(int index) {
        return values[index].current();
    }

    /** The stack that this frame and its callers take in the interpreter. */
    public int stackBytes() {
        return code.frameBytes() + (caller == null ? 0 : caller.stackBytes());
    }
}
