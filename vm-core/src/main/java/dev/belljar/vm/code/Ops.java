package dev.belljar.vm.code;

import dev.belljar.vm.classfile.Bytecodes;

/**
 * The instructions of register code. Each is one or more eight-byte words, and starts with four 16-bit parts: the
 * operation, then {@code a}, {@code b} and {@code c}, which name registers unless said otherwise. A result goes to
 * {@code a}.
 *
 * <p>Array accesses, arithmetic, conversions and comparisons keep their {@link Bytecodes} numbers: {@code a = b op c},
 * {@code a = b[c]} and {@code b[c] = a}.
 */
public final class Ops {
    /** Added to an operation whose operands from the constant pool are not filled in yet. */
    public static final int UNRESOLVED = 0x100;

    public static final int MOVE = 1;
    /** The value is at {@link #IMMEDIATE}. */
    public static final int CONST_32 = 2;
    /** The value is in the second word. */
    public static final int CONST_64 = 3;

    // These take c as a signed constant.
    public static final int IADD_CONST = 4;
    public static final int IMUL_CONST = 5;
    public static final int IAND_CONST = 6;
    public static final int ISHL_CONST = 7;
    public static final int ISHR_CONST = 8;
    public static final int IUSHR_CONST = 9;

    // a = the field of b at offset c. The slow forms serve volatile fields and large offsets.
    public static final int GET_BYTE = 10;
    public static final int GET_CHAR = 11;
    public static final int GET_SHORT = 12;
    public static final int GET_32 = 13;
    public static final int GET_64 = 14;
    public static final int GET_SLOW = 15;

    // The field of b at offset c = a.
    public static final int PUT_BOOLEAN = 16;
    public static final int PUT_8 = 17;
    public static final int PUT_16 = 18;
    public static final int PUT_32 = 19;
    public static final int PUT_64 = 20;
    public static final int PUT_REFERENCE = 21;
    public static final int PUT_SLOW = 22;

    // Compare the ints a and b, in the order of the bytecodes. The second word holds the offset and two flags.
    public static final int IF_EQ = 23;
    public static final int IF_NE = 24;
    public static final int IF_LT = 25;
    public static final int IF_GE = 26;
    public static final int IF_GT = 27;
    public static final int IF_LE = 28;
    // Compare the int a with the signed constant c.
    public static final int IF_EQ_CONST = 29;
    public static final int IF_NE_CONST = 30;
    public static final int IF_LT_CONST = 31;
    public static final int IF_GE_CONST = 32;
    public static final int IF_GT_CONST = 33;
    public static final int IF_LE_CONST = 34;
    public static final int IF_SAME = 35;
    public static final int IF_NOT_SAME = 36;
    public static final int IF_NULL = 37;
    public static final int IF_NOT_NULL = 38;

    /** Jumps forward by {@link #IMMEDIATE} bytes. */
    public static final int GOTO = 39;
    /** Jumps by {@link #IMMEDIATE} bytes, counts and polls. Every cycle without an exception passes through one. */
    public static final int LOOP = 40;
    /** On a. {@link #IMMEDIATE} counts the cases. A word follows for the default and for each case: key, then offset. */
    public static final int TABLE_SWITCH = 41;

    public static final int LOOKUP_SWITCH = 42;
    public static final int RETURN = 43;
    public static final int RETURN_VOID = 44;
    public static final int THROW = 45;

    /** Starts every method: checks that {@link #IMMEDIATE} bytes of stack are left, counts and polls. */
    public static final int ENTER = 54;
    /** The whole code of a method that the interpreter's loop cannot run. {@link #IMMEDIATE} is its id. */
    public static final int CALL_OUT = 55;

    // b counts the arguments and c is the instruction's length. See the CALL_ offsets.
    public static final int CALL_STATIC = 56;
    public static final int CALL_DIRECT = 57;
    public static final int CALL_VIRTUAL = 58;
    /** Laid out as a call, with the lengths for arguments. */
    public static final int NEW_NESTED_ARRAY = 59;

    // The second word holds a shape and a detail.
    /** The detail is the size, or 0 if the object is too large to allocate inline. */
    public static final int NEW = 60;
    /** Of length b. The detail is the element shift. */
    public static final int NEW_ARRAY = 61;
    /** Tests b, and has no result. The detail is the check offset. */
    public static final int CHECK_CAST = 62;

    public static final int INSTANCE_OF = 63;

    // These work on b.
    public static final int ARRAY_LENGTH = 64;
    public static final int MONITOR_ENTER = 65;
    public static final int MONITOR_EXIT = 66;
    /** What {@code Object}'s constructor does: registers an object that has a finalizer. */
    public static final int CHECK_FINALIZER = 67;
    /** Counts the class of a for the next instruction. {@link #IMMEDIATE} counts those that found no row. */
    public static final int PROFILE = 68;
    /** Follows a {@code ret} whose address is not the one that the decoder expected. */
    public static final int BAD_RETURN = 69;

    /** Tells the VM's observer that its bytecode is reached or, if a is 1, that the method is called. Never compiled. */
    public static final int COUNT = 70;
    /** Takes {@link #IMMEDIATE} bytecodes from {@link Env#FUEL}. If a is 1, it first makes sure that there are so many. */
    public static final int FUEL = 71;
    /** Follows {@link #ENTER}, and runs the sandbox's check number a. Never compiled. Outside a sandbox it does nothing. */
    public static final int GUARD = 72;

    /** An {@link #IADD_CONST} that a {@link #LOOP} follows. Only the interpreter's loop tells the two apart. */
    public static final int STEP_AND_LOOP = 78;

    /** The offset of a 32-bit operand that takes the place of b and c. */
    public static final int IMMEDIATE = 4;

    public static final int SECOND_WORD = 8;
    public static final int DETAIL = 12;
    /** The offset of the counter in {@link #ENTER} and {@link #LOOP}. */
    public static final int COUNTER = 8;

    public static final int BRANCH_OFFSET = 8;
    public static final int BRANCH_TAKEN = 12;
    public static final int BRANCH_NOT_TAKEN = 13;
    /** Set in the offset of a switch's case that has been taken. */
    public static final int CASE_TAKEN = 1;

    public static final int CALL_METHOD = 8;
    public static final int CALL_FRAME_BYTES = 12;
    public static final int CALL_COUNTER = 16;
    public static final int CALL_ARGUMENTS = 20;
    /** A profile's row is a word: shape, then count. */
    public static final int PROFILE_ROWS = 4;

    public static final int PROFILE_BYTES = 8 + 8 * PROFILE_ROWS;
    /** Stands for null in a profile's row. */
    public static final int NULL_SHAPE = 1;

    private Ops() {}

    /** One of {@code IJFDLV}: small integers are ints in registers. */
    public static char registerKind(char kind) {
        return kind == 'Z' || kind == 'B' || kind == 'C' || kind == 'S' ? 'I' : kind;
    }

    public static boolean isBranch(int op) {
        return op >= IF_EQ && op <= IF_NOT_NULL;
    }

    public static boolean isSwitch(int op) {
        return op == TABLE_SWITCH || op == LOOKUP_SWITCH;
    }

    public static boolean hasArguments(int op) {
        return op >= CALL_STATIC && op <= NEW_NESTED_ARRAY;
    }

    public static boolean isArrayLoad(int op) {
        return op >= Bytecodes.IALOAD && op <= Bytecodes.SALOAD;
    }

    public static boolean isArrayStore(int op) {
        return op >= Bytecodes.IASTORE && op <= Bytecodes.SASTORE;
    }

    public static boolean isArithmetic(int op) {
        return op >= Bytecodes.IADD;
    }

    public static boolean fallsThrough(int op) {
        return (op < GOTO || op > THROW) && op != BAD_RETURN;
    }
}
