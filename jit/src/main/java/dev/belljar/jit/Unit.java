package dev.belljar.jit;

import dev.belljar.jit.build.GraphBuilder;
import dev.belljar.jit.runtime.Compilation;
import dev.belljar.vm.code.Code;
import dev.belljar.vm.code.RegisterCode;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One way into a method that can be compiled: its start, or the head of one of its loops. Its counters may lose updates. */
final class Unit {
    /** Compiled code, and what it needs at run time. */
    record Result(Code code, Compilation compilation, int codeBytes, int classBytes) {}

    final RegisterCode code;
    final int position;
    private final Map<Integer, Unit> loops = new ConcurrentHashMap<>(0);

    /** Work seen in the interpreter since the unit was last compiled, in calls or their equivalent. */
    long heat;
    /** Exits taken by the current code. */
    int exits;

    int timesCompiled;
    /** How many of those were because a call site had changed. */
    int timesRetargeted;

    volatile boolean queued;
    volatile boolean refused;
    volatile @Nullable Result current;

    Unit(RegisterCode code, int position) {
        this.code = code;
        this.position = position;
    }

    boolean entersAtLoop() {
        return position != GraphBuilder.METHOD_ENTRY;
    }

    Unit loopAt(int headPosition) {
        return loops.computeIfAbsent(headPosition, _ -> new Unit(code, headPosition));
    }

    @Override
    public String toString() {
        return code.method() + (entersAtLoop() ? " @" + code.bci(position) : "");
    }
}
