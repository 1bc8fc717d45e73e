package dev.belljar.vm.verifier;

import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.classfile.CodeAttribute;
import dev.belljar.vm.classfile.ExceptionHandler;
import dev.belljar.vm.classfile.MethodInfo;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Verification by type inference (JVMS 4.10.2), for files without stack maps. It keeps a state for each block and walks
 * a block again when that state widens. A type can widen only so often, so it ends.
 */
final class TypeInference extends MethodVerifier {
    private final @Nullable Snapshot[] states;

    /** Each {@code jsr} and {@code ret} is a block too, because a return combines the states of both. */
    private final BitSet blockStarts = new BitSet();

    private final BitSet pending = new BitSet();
    private final Map<Integer, List<Integer>> callsByEntry = new HashMap<>();
    private final Map<Integer, Integer> returnByEntry = new HashMap<>();

    TypeInference(ClassContext context, MethodInfo method, CodeAttribute code) {
        super(context, method, code);
        this.states = new Snapshot[code.length()];
    }

    @Override
    void verifyFlow(InstructionEffects effects) {
        findBlocks();
        findHandlerBlocks();
        flowTo(0, frame.stack, 0);
        int start = 0;
        while (start >= 0) {
            pending.clear(start);
            walkBlock(start, effects);
            int later = pending.nextSetBit(start + 1);
            start = later >= 0 ? later : pending.nextSetBit(0);
        }
    }

    private void findBlocks() {
        blockStarts.set(0);
        for (bci = 0; bci < states.length; bci = code.nextBci(bci)) {
            for (int target : code.jumpTargets(bci)) {
                if (!isInstruction(target)) {
                    throw new Violation("Illegal target of jump or branch");
                }
                blockStarts.set(target);
            }
            int opcode = code.opcode(bci);
            constraints.check(bci, opcode);
            if (isCall(opcode)) {
                callsOf(code.branchTarget(bci)).add(bci);
                blockStarts.set(code.nextBci(bci));
            }
            if (isCall(opcode) || opcode == Bytecodes.RET) {
                blockStarts.set(bci);
            }
        }
    }

    private void findHandlerBlocks() {
        checkHandlerTable();
        for (ExceptionHandler handler : code.handlers()) {
            bci = handler.handlerBci();
            if (bci == 0) {
                throw Violation.ofFormat("Illegal exception table handler");
            }
            if (code.maxStack() == 0) {
                throw new Violation("Operand stack overflow", "A handler needs room for the exception.");
            }
            blockStarts.set(bci);
        }
    }

    private static boolean isCall(int opcode) {
        return opcode == Bytecodes.JSR || opcode == Bytecodes.JSR_W;
    }

    private List<Integer> callsOf(int entry) {
        List<Integer> calls = callsByEntry.get(entry);
        if (calls == null) {
            calls = new ArrayList<>();
            callsByEntry.put(entry, calls);
        }
        return calls;
    }

    private void walkBlock(int start, InstructionEffects effects) {
        Snapshot state = states[start];
        if (state == null) {
            throw new IllegalStateException("A pending block has no state");
        }
        frame.restore(state);
        bci = start;
        int opcode = code.opcode(bci);
        if (isCall(opcode) || opcode == Bytecodes.RET) {
            forgetNewObjects(frame.locals, frame.localCount);
            forgetNewObjects(frame.stack, frame.depth);
            flowToHandlers();
            if (isCall(opcode)) {
                callSubroutine();
            } else {
                returnFromSubroutine();
            }
            return;
        }
        while (true) {
            execute(effects, opcode);
            for (int target : code.jumpTargets(bci)) {
                flowTo(target, frame.stack, frame.depth);
            }
            int next = code.nextBci(bci);
            context.budget.spend(next - bci);
            if (!Bytecodes.fallsThrough(opcode)) {
                return;
            }
            if (next == states.length || blockStarts.get(next)) {
                flowTo(next, frame.stack, frame.depth);
                return;
            }
            bci = next;
            opcode = code.opcode(bci);
        }
    }

    /** An uninitialized object does not pass into or out of a subroutine. */
    private static void forgetNewObjects(int[] slots, int count) {
        for (int i = 0; i < count; i++) {
            if (Types.isNewObject(slots[i])) {
                slots[i] = Types.TOP;
            }
        }
    }

    private void callSubroutine() {
        int entry = code.branchTarget(bci);
        context.budget.spend(frame.subroutines.weight());
        if (frame.subroutines.depthOf(entry) != Subroutines.NOT_ENTERED) {
            throw new Violation("Recursive call to jsr entry");
        }
        frame.subroutines = frame.subroutines.enter(entry);
        frame.push(Types.returnAddress(entry));
        flowTo(entry, frame.stack, frame.depth);
        Integer ret = returnByEntry.get(entry);
        if (ret != null) {
            pending.set(ret);
        }
    }

    /** After each call, a local has its type from here if the subroutine touched it, and otherwise from the call. */
    private void returnFromSubroutine() {
        int address = frame.load(code.localIndex(bci));
        if (!Types.isReturnAddress(address)) {
            throw context.types.mismatch("Bad local variable type", address, "a return address");
        }
        int entry = Types.payload(address);
        Integer otherReturn = returnByEntry.put(entry, bci);
        if (otherReturn != null && otherReturn != bci) {
            throw new Violation("Multiple returns to single jsr");
        }
        Subroutines entered = frame.subroutines;
        int depth = entered.depthOf(entry);
        if (depth == Subroutines.NOT_ENTERED) {
            throw new Violation("Illegal return from subroutine");
        }
        frame.subroutines = entered.withDepth(depth);
        for (int call : callsOf(entry)) {
            Snapshot caller = states[call];
            context.budget.spend(1);
            if (caller != null) {
                restoreUntouched(caller, entered, depth);
                flowTo(code.nextBci(call), frame.stack, frame.depth);
            } else {
                checkWithinCode(code.nextBci(call));
            }
        }
    }

    private void restoreUntouched(Snapshot caller, Subroutines entered, int depth) {
        int count = Math.max(frame.localCount, caller.locals.length);
        context.budget.spend(count);
        for (int slot = 0; slot < count; slot++) {
            frame.locals[slot] = entered.hasTouched(depth, slot) ? frame.local(slot) : caller.local(slot);
        }
        frame.localCount = count;
    }

    private void checkWithinCode(int targetBci) {
        if (targetBci == states.length) {
            throw new Violation("Falling off the end of the code");
        }
    }

    @Override
    void flowTo(int targetBci, int[] stack, int depth) {
        checkWithinCode(targetBci);
        Snapshot known = states[targetBci];
        if (known == null) {
            states[targetBci] = frame.snapshot(stack, depth);
            pending.set(targetBci);
            return;
        }
        context.budget.spend(known.locals.length + depth + 1);
        boolean widened = mergeStack(stack, depth, known.stack, targetBci);
        widened |= mergeLocals(known.locals);
        Subroutines common = known.subroutines.merge(frame.subroutines, context.budget);
        if (common != known.subroutines) {
            context.budget.keep(Math.max(0, common.weight() - known.subroutines.weight()));
            known.subroutines = common;
            widened = true;
        }
        if (frame.thisUninitialized && !known.thisUninitialized) {
            known.thisUninitialized = true;
            widened = true;
        }
        if (widened) {
            pending.set(targetBci);
        }
    }

    private boolean mergeStack(int[] stack, int depth, int[] known, int targetBci) {
        if (depth != known.length) {
            throw new Violation("Inconsistent stack height " + depth + " != " + known.length + " at " + targetBci);
        }
        boolean widened = false;
        for (int i = 0; i < depth; i++) {
            int merged = context.subtyping.merge(stack[i], known[i]);
            // A forgotten object can still be copied, and the collector takes the copy for a reference.
            if (merged == Types.TOP
                    && (known[i] != Types.TOP || (stack[i] != Types.TOP && !Types.isReference(stack[i])))) {
                throw context.types.mismatch("Mismatched stack types at " + targetBci, stack[i], known[i]);
            }
            widened |= merged != known[i];
            known[i] = merged;
        }
        return widened;
    }

    private boolean mergeLocals(int[] known) {
        boolean widened = false;
        for (int slot = 0; slot < known.length; slot++) {
            int arriving = frame.local(slot);
            if (arriving != known[slot]) {
                int merged = context.subtyping.merge(arriving, known[slot]);
                widened |= merged != known[slot];
                known[slot] = merged;
            }
        }
        return widened;
    }
}
