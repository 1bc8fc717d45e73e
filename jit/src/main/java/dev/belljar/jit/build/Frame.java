package dev.belljar.jit.build;

import dev.belljar.jit.graph.ExitReason;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.State;
import dev.belljar.vm.code.Instructions;
import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.code.RegisterFlow;
import dev.belljar.vm.code.Scope;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One activation of a method while it is parsed. A caller's frame rests at its call until the callee is done. */
final class Frame {
    final RegisterCode code;
    final @Nullable Frame caller;
    final int depth;
    /** How often this activation runs for each run of the compiled method. */
    final double frequency;

    final MethodParser parser;
    private final @Nullable State callerState;
    private final @Nullable Scope callerScope;

    @Nullable
    Node[] registers;

    RegisterFlow.Block block;
    int position;
    /** Where the interpreter would start on the instruction: at its profile, if it has one. */
    int resumePosition;

    BitSet liveBefore = new BitSet();
    BitSet liveAfter = new BitSet();

    Frame(MethodParser parser, RegisterCode code, @Nullable Frame caller, double frequency) {
        this.parser = parser;
        this.code = code;
        this.caller = caller;
        this.frequency = frequency;
        depth = caller == null ? 0 : caller.depth + 1;
        callerState = caller == null ? null : caller.stateInCall();
        callerScope = caller == null ? null : caller.scope();
        registers = new Node[code.registerCount()];
        block = code.flow().blocks().getFirst();
    }

    long pc() {
        return code.address() + position;
    }

    Node get(int register) {
        return Objects.requireNonNull(registers[register]);
    }

    Scope scope() {
        return new Scope(code.method(), code.bci(position), callerScope);
    }

    /** Whether the instruction has thrown before. */
    boolean hasThrown() {
        return code.isMarked(position, RegisterCode.FAILED);
    }

    boolean hasGuessedWrong() {
        return code.isMarked(resumePosition, ExitReason.WRONG_GUESS.mark);
    }

    boolean isCoveredByHandler() {
        return !block.handlers.isEmpty() || (caller != null && caller.isCoveredByHandler());
    }

    State stateAt(int at, BitSet live, @Nullable Node[] values) {
        return new State(code, at, live, values, callerState);
    }

    State stateBefore() {
        return stateAt(resumePosition, liveBefore, registers);
    }

    State stateThrowing() {
        return stateAt(position, code.flow().liveInHandlers(block), registers);
    }

    private State stateInCall() {
        BitSet live = (BitSet) liveAfter.clone();
        if (code.resultKind(position) != 'V') {
            live.clear(Instructions.a(pc()));
        }
        live.or(code.flow().liveInHandlers(block));
        return stateAt(position, live, registers);
    }

    TypeProfile profile(Dependencies dependencies) {
        return resumePosition == position
                ? TypeProfile.NONE
                : TypeProfile.read(code.address() + resumePosition, dependencies);
    }
}
