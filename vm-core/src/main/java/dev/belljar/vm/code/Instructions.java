package dev.belljar.vm.code;

import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.heap.Memory;

/** Reads the instruction at an address. See {@link Ops} for the layouts. */
public final class Instructions {
    private static final int[] NONE = {};

    private Instructions() {}

    /** The operation, whether or not it is resolved. */
    public static int op(long pc) {
        int op = Memory.getChar(pc) & ~Ops.UNRESOLVED;
        return op == Ops.STEP_AND_LOOP ? Ops.IADD_CONST : op;
    }

    public static boolean isResolved(long pc) {
        return (Memory.UNSAFE.getCharVolatile(null, pc) & Ops.UNRESOLVED) == 0;
    }

    public static int a(long pc) {
        return Memory.getChar(pc + 2);
    }

    public static int b(long pc) {
        return Memory.getChar(pc + 4);
    }

    public static int c(long pc) {
        return Memory.getChar(pc + 6);
    }

    public static int constantC(long pc) {
        return Memory.getShort(pc + 6);
    }

    public static int immediate(long pc) {
        return Memory.getInt(pc + Ops.IMMEDIATE);
    }

    /** The register that holds one of a call's arguments. */
    public static int argument(long pc, int index) {
        return Memory.getChar(pc + Ops.CALL_ARGUMENTS + 2L * index);
    }

    public static int length(long pc) {
        int op = op(pc);
        if (Ops.isBranch(op)) {
            return 16;
        }
        return switch (op) {
            case Ops.CONST_64, Ops.LOOP, Ops.ENTER, Ops.NEW, Ops.NEW_ARRAY, Ops.CHECK_CAST, Ops.INSTANCE_OF -> 16;
            case Ops.TABLE_SWITCH, Ops.LOOKUP_SWITCH -> 16 + 8 * immediate(pc);
            case Ops.PROFILE -> Ops.PROFILE_BYTES;
            default -> Ops.hasArguments(op) ? c(pc) : 8;
        };
    }

    /** The registers that the instruction reads. */
    public static int[] uses(long pc) {
        int op = op(pc);
        if (Ops.hasArguments(op)) {
            int[] arguments = new int[b(pc)];
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = argument(pc, i);
            }
            return arguments;
        }
        if (Ops.isArrayStore(op)) {
            return new int[] {a(pc), b(pc), c(pc)};
        }
        if (Ops.isArrayLoad(op) || (Ops.isArithmetic(op) && Bytecodes.pops(op).length() == 2)) {
            return new int[] {b(pc), c(pc)};
        }
        if ((op >= Ops.PUT_BOOLEAN && op <= Ops.IF_LE) || op == Ops.IF_SAME || op == Ops.IF_NOT_SAME) {
            return new int[] {a(pc), b(pc)};
        }
        return switch (op) {
            case Ops.CONST_32,
                    Ops.CONST_64,
                    Ops.GOTO,
                    Ops.LOOP,
                    Ops.RETURN_VOID,
                    Ops.ENTER,
                    Ops.NEW,
                    Ops.BAD_RETURN,
                    Ops.COUNT,
                    Ops.FUEL,
                    Ops.GUARD -> NONE;
            case Ops.TABLE_SWITCH, Ops.LOOKUP_SWITCH, Ops.RETURN, Ops.THROW, Ops.PROFILE -> new int[] {a(pc)};
            default -> new int[] {Ops.isBranch(op) ? a(pc) : b(pc)};
        };
    }

    /** The distance in bytes to each place that the instruction may jump to; for a switch the default, then each case. */
    public static int[] jumps(long pc) {
        int op = op(pc);
        if (Ops.isSwitch(op)) {
            int[] offsets = new int[1 + immediate(pc)];
            for (int i = 0; i < offsets.length; i++) {
                offsets[i] = Memory.getInt(pc + 12 + 8L * i) & ~Ops.CASE_TAKEN;
            }
            return offsets;
        }
        if (Ops.isBranch(op)) {
            return new int[] {Memory.getInt(pc + Ops.BRANCH_OFFSET)};
        }
        return op == Ops.GOTO || op == Ops.LOOP ? new int[] {immediate(pc)} : NONE;
    }

    /** The key for an index into {@link #jumps}. */
    public static int caseKey(long pc, int jumpIndex) {
        return Memory.getInt(pc + 8 + 8L * jumpIndex);
    }

    public static boolean wasCaseTaken(long pc, int jumpIndex) {
        return (Memory.getInt(pc + 12 + 8L * jumpIndex) & Ops.CASE_TAKEN) != 0;
    }
}
