package dev.belljar.vm.diagnostics;

import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.classfile.CodeAttribute;
import dev.belljar.vm.code.StraightRuns;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.runtime.VmObserver;
import dev.belljar.vm.threads.GuestThread;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;

/** Counts every call of a method with bytecode and every instruction, from the start of the program. Needs the interpreter. */
public final class BytecodeCounter implements VmObserver {
    /** For each method, how often the run at each bytecode index began, and in the last element how often it was called. */
    private final Map<GuestMethod, AtomicLongArray> counts = new ConcurrentHashMap<>();

    private volatile boolean counting;

    @Override
    public boolean countsBytecodes() {
        return true;
    }

    @Override
    public void programStarts(GuestThread thread) {
        counting = true;
    }

    @Override
    public void reached(GuestMethod method, int bci, boolean called) {
        if (counting) {
            AtomicLongArray counters = counts.computeIfAbsent(
                    method, added -> new AtomicLongArray(codeOf(added).length() + 1));
            counters.incrementAndGet(called ? counters.length() - 1 : bci);
        }
    }

    /** By the method's name with its descriptor. */
    public Map<String, Long> calls() {
        Map<String, Long> calls = new HashMap<>();
        counts.forEach(
                (method, counters) -> calls.merge(method.toString(), counters.get(counters.length() - 1), Long::sum));
        calls.values().removeIf(count -> count == 0);
        return calls;
    }

    /** By mnemonic. A {@code wide} instruction counts as the one that it modifies. */
    public Map<String, Long> opcodes() {
        Map<String, Long> opcodes = new HashMap<>();
        counts.forEach((method, counters) -> {
            CodeAttribute code = codeOf(method);
            BitSet starts = StraightRuns.startsIn(code);
            long times = 0;
            for (int bci = 0; bci < code.length(); bci = code.nextBci(bci)) {
                times = starts.get(bci) ? counters.get(bci) : times;
                if (times != 0) {
                    opcodes.merge(Bytecodes.name(code.opcode(bci)), times, Long::sum);
                }
            }
        });
        return opcodes;
    }

    private static CodeAttribute codeOf(GuestMethod method) {
        return Objects.requireNonNull(method.info().code());
    }
}
