package dev.belljar.vm.code;

import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.classfile.CodeAttribute;
import dev.belljar.vm.classfile.ExceptionHandler;
import java.util.BitSet;

/** Cuts bytecode into runs that are entered only at their first instruction and left only by their last. */
public final class StraightRuns {
    private StraightRuns() {}

    /** The bytecode indexes at which runs start. */
    public static BitSet startsIn(CodeAttribute code) {
        BitSet starts = new BitSet(code.length());
        starts.set(0);
        for (ExceptionHandler handler : code.handlers()) {
            starts.set(handler.handlerBci());
        }
        for (int bci = 0; bci < code.length(); bci = code.nextBci(bci)) {
            if (mayJumpOrThrow(code.opcode(bci))) {
                starts.set(code.nextBci(bci));
                for (int target : code.jumpTargets(bci)) {
                    starts.set(target);
                }
            }
        }
        return starts;
    }

    private static boolean mayJumpOrThrow(int opcode) {
        return switch (opcode) {
            case Bytecodes.LDC,
                    Bytecodes.LDC_W,
                    Bytecodes.LDC2_W,
                    Bytecodes.IDIV,
                    Bytecodes.LDIV,
                    Bytecodes.IREM,
                    Bytecodes.LREM -> true;
            default -> opcode >= Bytecodes.IFEQ || Ops.isArrayLoad(opcode) || Ops.isArrayStore(opcode);
        };
    }
}
