package dev.belljar.vm.classfile;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds which instruction pushed each stack slot of a verified method. It sweeps the code in order and stops at the
 * instruction of interest, so, as on HotSpot, what a loop does later has no say. One thread uses it.
 */
final class OperandOrigins {
    static final int UNKNOWN = -1;

    private static final int MAX_STEPS = 1 << 22;

    private final ConstantPool pool;
    private final CodeAttribute code;

    /** Before each instruction that was reached: the origin of each slot, and which of the first locals were set. */
    private final int[] @Nullable [] stacks;

    private final long[] writtenLocals;
    private int steps;
    private boolean reachedMore = true;

    OperandOrigins(ConstantPool pool, CodeAttribute code, int targetBci) {
        this.pool = pool;
        this.code = code;
        this.stacks = new int[code.length()][];
        this.writtenLocals = new long[code.length()];
        stacks[0] = new int[0];
        for (ExceptionHandler handler : code.handlers()) {
            stacks[handler.handlerBci()] = new int[] {UNKNOWN};
        }
        while (reachedMore) {
            reachedMore = false;
            for (int bci = 0; bci < stacks.length; bci = code.nextBci(bci)) {
                int[] stack = stacks[bci];
                if (++steps > MAX_STEPS || (bci == targetBci && stack != null)) {
                    return;
                }
                if (stack != null) {
                    step(bci, stack);
                }
            }
        }
    }

    /** The bci that pushed the slot which lies this far below the top before an instruction. */
    int originOf(int bci, int slotsFromTop) {
        int[] stack = stacks[bci];
        return stack == null || slotsFromTop >= stack.length ? UNKNOWN : stack[stack.length - 1 - slotsFromTop];
    }

    boolean mayBeWritten(int bci, int local) {
        return local >= Long.SIZE || (writtenLocals[bci] & 1L << local) != 0;
    }

    private void step(int bci, int[] before) {
        int opcode = code.opcode(bci);
        int kept = before.length - poppedSlots(bci);
        if (kept < 0) {
            return; // Only dead code that inference never looked at can do this.
        }
        int[] after = opcode == Bytecodes.CHECKCAST ? before : Arrays.copyOf(before, kept + pushedSlots(bci));
        if (opcode >= Bytecodes.POP && opcode <= Bytecodes.SWAP) {
            for (int i = kept; i < after.length; i++) {
                after[i] = before[kept + Bytecodes.pushes(opcode).charAt(i - kept) - 'a'];
            }
        } else if (opcode != Bytecodes.CHECKCAST) {
            Arrays.fill(after, kept, after.length, bci);
        }
        long written = writtenLocals[bci];
        if (Bytecodes.isLocalStore(opcode) && code.localIndex(bci) < Long.SIZE) {
            written |= 1L << code.localIndex(bci);
        }
        if (Bytecodes.fallsThrough(opcode) && code.nextBci(bci) < stacks.length) {
            flowTo(code.nextBci(bci), after, written);
        }
        for (int target : code.jumpTargets(bci)) {
            flowTo(target, after, written);
        }
    }

    private void flowTo(int target, int[] arriving, long written) {
        int[] known = stacks[target];
        steps += arriving.length + 1;
        writtenLocals[target] |= written;
        if (known == null && steps <= MAX_STEPS) {
            stacks[target] = arriving.clone();
            reachedMore = true;
        } else if (known != null && steps <= MAX_STEPS) {
            for (int i = 0; i < known.length; i++) {
                known[i] = i < arriving.length && known[i] == arriving[i] ? known[i] : UNKNOWN;
            }
        }
    }

    /** The number of slots that an instruction pops. A receiver or an array is the deepest of them. */
    int poppedSlots(int bci) {
        int opcode = code.opcode(bci);
        return switch (opcode) {
            case Bytecodes.LDC, Bytecodes.LDC_W, Bytecodes.LDC2_W, Bytecodes.GETSTATIC -> 0;
            case Bytecodes.GETFIELD -> 1;
            case Bytecodes.PUTSTATIC -> Descriptors.slotsOf(descriptorAt(bci).charAt(0));
            case Bytecodes.PUTFIELD -> 1 + Descriptors.slotsOf(descriptorAt(bci).charAt(0));
            case Bytecodes.INVOKESTATIC, Bytecodes.INVOKEDYNAMIC -> Descriptors.parameterSlots(descriptorAt(bci));
            case Bytecodes.INVOKEVIRTUAL, Bytecodes.INVOKESPECIAL, Bytecodes.INVOKEINTERFACE ->
                1 + Descriptors.parameterSlots(descriptorAt(bci));
            case Bytecodes.MULTIANEWARRAY -> code.u1(bci + 3);
            default -> slotsOf(Bytecodes.pops(opcode));
        };
    }

    private int pushedSlots(int bci) {
        int opcode = code.opcode(bci);
        if (opcode >= Bytecodes.INVOKEVIRTUAL && opcode <= Bytecodes.INVOKEDYNAMIC) {
            return Descriptors.slotsOf(Descriptors.returnKind(descriptorAt(bci)));
        }
        return switch (opcode) {
            case Bytecodes.PUTSTATIC, Bytecodes.PUTFIELD -> 0;
            case Bytecodes.LDC, Bytecodes.LDC_W, Bytecodes.MULTIANEWARRAY -> 1;
            case Bytecodes.LDC2_W -> 2;
            case Bytecodes.GETSTATIC, Bytecodes.GETFIELD ->
                Descriptors.slotsOf(descriptorAt(bci).charAt(0));
            default -> slotsOf(Bytecodes.pushes(opcode));
        };
    }

    private String descriptorAt(int bci) {
        return pool.memberDescriptor(code.poolIndex(bci));
    }

    private static int slotsOf(String kinds) {
        int slots = 0;
        for (int i = 0; i < kinds.length(); i++) {
            slots += Descriptors.slotsOf(kinds.charAt(i));
        }
        return slots;
    }
}
