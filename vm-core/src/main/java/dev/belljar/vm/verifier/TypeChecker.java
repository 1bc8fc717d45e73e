package dev.belljar.vm.verifier;

import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.classfile.CodeAttribute;
import dev.belljar.vm.classfile.MethodInfo;
import org.jspecify.annotations.Nullable;

/** Verification by type checking (JVMS 4.10.1): one pass, which holds each jump to the frame its target declares. */
final class TypeChecker extends MethodVerifier {
    private final @Nullable Snapshot[] declared;

    TypeChecker(ClassContext context, MethodInfo method, CodeAttribute code) {
        super(context, method, code);
        this.declared = new Snapshot[code.length()];
    }

    @Override
    void verifyFlow(InstructionEffects effects) {
        checkHandlerTable();
        checkVariableRanges();
        StackMapReader.read(this, declared);
        boolean reachable = true;
        for (int next = 0; next < declared.length; next = code.nextBci(bci)) {
            bci = next;
            Snapshot here = declared[bci];
            if (here != null) {
                if (reachable) {
                    flowTo(bci, frame.stack, frame.depth);
                }
                frame.restore(here);
            } else if (!reachable) {
                throw new Violation("Expecting a stack map frame", "The instruction before does not fall through.");
            }
            int opcode = code.opcode(bci);
            if (opcode == Bytecodes.JSR || opcode == Bytecodes.JSR_W || opcode == Bytecodes.RET) {
                throw new Violation("Bad instruction", "Subroutines need a class file version below 51.");
            }
            constraints.check(bci, opcode);
            execute(effects, opcode);
            for (int target : code.jumpTargets(bci)) {
                flowTo(target, frame.stack, frame.depth);
            }
            reachable = Bytecodes.fallsThrough(opcode);
        }
        if (reachable) {
            throw new Violation("Control flow falls through code end");
        }
    }

    private void checkVariableRanges() {
        int[] bounds = code.localVariableBounds();
        for (int i = 0; i < bounds.length; i += 2) {
            if (!isRange(bounds[i], bounds[i + 1])) {
                bci = bounds[i];
                throw Violation.ofFormat("Illegal local variable table range");
            }
        }
    }

    @Override
    void flowTo(int targetBci, int[] stack, int depth) {
        Snapshot target = isInstruction(targetBci) ? declared[targetBci] : null;
        if (target == null) {
            throw new Violation("Expecting a stackmap frame at branch target " + targetBci);
        }
        if (depth != target.stack.length) {
            throw new Violation(inconsistentAt(targetBci), "Current frame's stack size doesn't match stackmap.");
        }
        matchSlots(frame.locals, frame.localCount, target.locals, targetBci);
        matchSlots(stack, depth, target.stack, targetBci);
        if (frame.thisUninitialized && !target.thisUninitialized) {
            throw new Violation(
                    inconsistentAt(targetBci), "Current frame's flags are not assignable to stack map frame's.");
        }
    }

    private void matchSlots(int[] slots, int count, int[] expected, int targetBci) {
        context.budget.spend(expected.length + 1);
        for (int i = 0; i < expected.length; i++) {
            int type = i < count ? slots[i] : Types.TOP;
            if (type != expected[i] && !context.subtyping.isAssignable(type, expected[i])) {
                String slot = (slots == frame.locals ? " (stack map, locals[" : " (stack map, stack[") + i + "])";
                throw context.types.mismatch(
                        inconsistentAt(targetBci), type, context.types.describe(expected[i]) + slot);
            }
        }
    }

    private static String inconsistentAt(int targetBci) {
        return "Inconsistent stackmap frames at branch target " + targetBci;
    }
}
