package dev.belljar.vm.classfile;

import java.util.ArrayList;
import java.util.List;

/**
 * A method's body (JVMS 4.7.3), read in place. A bci is an offset from the first instruction. Operands may be read only
 * for an instruction that {@link #nextBci} accepts. Immutable.
 */
public final class CodeAttribute {
    /** What {@link #nextBci} returns for bytes that are not a whole instruction. */
    public static final int MALFORMED = -1;

    private static final int HANDLER_BYTES = 8;
    private static final int VARIABLE_BYTES = 10;
    private static final int[] NO_TARGETS = {};

    private final ConstantPool pool;
    private final byte[] bytes;
    private final int maxStack;
    private final int maxLocals;
    private final int start;
    private final int length;
    private final List<ExceptionHandler> handlers;
    private final Attributes attributes;

    CodeAttribute(ConstantPool pool, int offset) {
        this.pool = pool;
        this.bytes = pool.bytes;
        ByteReader in = new ByteReader(bytes, offset);
        this.maxStack = in.u2();
        this.maxLocals = in.u2();
        this.length = in.s4();
        this.start = in.skip(length);
        int handlerCount = in.u2();
        this.handlers = handlerCount == 0 ? List.of() : readHandlers(in, handlerCount);
        this.attributes = new Attributes(pool, start + length + 2 + handlerCount * HANDLER_BYTES);
    }

    private static List<ExceptionHandler> readHandlers(ByteReader in, int count) {
        ExceptionHandler[] table = new ExceptionHandler[count];
        for (int i = 0; i < count; i++) {
            table[i] = new ExceptionHandler(in.u2(), in.u2(), in.u2(), in.u2());
        }
        return List.of(table);
    }

    public int maxStack() {
        return maxStack;
    }

    public int maxLocals() {
        return maxLocals;
    }

    public int length() {
        return length;
    }

    public List<ExceptionHandler> handlers() {
        return handlers;
    }

    public Attributes attributes() {
        return attributes;
    }

    public int u1(int bci) {
        return bytes[start + bci] & 0xFF;
    }

    public int s1(int bci) {
        return bytes[start + bci];
    }

    public int u2(int bci) {
        return (bytes[start + bci] & 0xFF) << 8 | (bytes[start + bci + 1] & 0xFF);
    }

    public int s2(int bci) {
        return (short) u2(bci);
    }

    public int s4(int bci) {
        return ByteReader.s4(bytes, start + bci);
    }

    /** Where the instruction at {@code bci} ends, or {@link #MALFORMED}, which verified code never gives. */
    public int nextBci(int bci) {
        int opcode = bytes[start + bci] & 0xFF;
        if (opcode > Bytecodes.JSR_W) {
            return MALFORMED;
        }
        int fixed = InstructionTable.LENGTHS[opcode];
        long next = fixed != 0 ? bci + fixed : opcode == Bytecodes.WIDE ? endOfWide(bci) : endOfSwitch(bci);
        return next <= length ? (int) next : MALFORMED;
    }

    private int endOfWide(int bci) {
        int opcode = bci + 1 < length ? u1(bci + 1) : Bytecodes.NOP;
        boolean namesLocal = (opcode >= Bytecodes.ILOAD && opcode <= Bytecodes.ALOAD)
                || (opcode >= Bytecodes.ISTORE && opcode <= Bytecodes.ASTORE)
                || opcode == Bytecodes.RET;
        return namesLocal ? bci + 4 : opcode == Bytecodes.IINC ? bci + 6 : MALFORMED;
    }

    private long endOfSwitch(int bci) {
        int table = switchTable(bci);
        if (u1(bci) == Bytecodes.LOOKUPSWITCH) {
            return table + 8 > length || s4(table + 4) < 0 ? MALFORMED : table + 8 + 8L * s4(table + 4);
        }
        if (table + 12 > length || s4(table + 4) > s4(table + 8)) {
            return MALFORMED;
        }
        return table + 12 + 4 * (1L + s4(table + 8) - s4(table + 4));
    }

    /** The bci of a switch's default offset, which follows the padding. */
    public static int switchTable(int bci) {
        return (bci + 4) & ~3;
    }

    /** The opcode at {@code bci}, or the one that a {@code wide} there modifies. */
    public int opcode(int bci) {
        int opcode = bytes[start + bci] & 0xFF;
        return opcode == Bytecodes.WIDE ? u1(bci + 1) : opcode;
    }

    /** The slot that a load, store, {@code iinc} or {@code ret} names, in any of its forms. */
    public int localIndex(int bci) {
        int opcode = bytes[start + bci] & 0xFF;
        if (opcode >= Bytecodes.ILOAD_0 && opcode <= Bytecodes.ALOAD_3) {
            return (opcode - Bytecodes.ILOAD_0) & 3;
        }
        if (opcode >= Bytecodes.ISTORE_0 && opcode <= Bytecodes.ASTORE_3) {
            return (opcode - Bytecodes.ISTORE_0) & 3;
        }
        return opcode == Bytecodes.WIDE ? u2(bci + 2) : u1(bci + 1);
    }

    /** The pool index that the instruction names. */
    public int poolIndex(int bci) {
        return bytes[start + bci] == Bytecodes.LDC ? u1(bci + 1) : u2(bci + 1);
    }

    /** The target of an instruction for which {@link Bytecodes#isBranch} holds. */
    public int branchTarget(int bci) {
        return bci + (u1(bci) >= Bytecodes.GOTO_W ? s4(bci + 1) : s2(bci + 1));
    }

    /** Every target that the instruction names; for a switch the default, then each case. */
    public int[] jumpTargets(int bci) {
        int opcode = u1(bci);
        if (!Bytecodes.isSwitch(opcode)) {
            return Bytecodes.isBranch(opcode) ? new int[] {branchTarget(bci)} : NO_TARGETS;
        }
        int table = switchTable(bci);
        boolean dense = opcode == Bytecodes.TABLESWITCH;
        int[] targets = new int[1 + (dense ? s4(table + 8) - s4(table + 4) + 1 : s4(table + 4))];
        targets[0] = bci + s4(table);
        for (int i = 1; i < targets.length; i++) {
            targets[i] = bci + s4(table + 12 + (i - 1) * (dense ? 4 : 8));
        }
        return targets;
    }

    /** The value that selects a switch's case, counted from 0. */
    public int switchKey(int bci, int caseIndex) {
        int table = switchTable(bci);
        return u1(bci) == Bytecodes.TABLESWITCH ? s4(table + 4) + caseIndex : s4(table + 8 + 8 * caseIndex);
    }

    /** The source line of an instruction, or -1. */
    public int lineAt(int bci) {
        int bestStart = 0;
        int bestLine = -1;
        for (int table : attributes.findAll(Attributes.LINE_NUMBERS)) {
            int end = table + 2 + 4 * ByteReader.u2(bytes, table);
            for (int row = table + 2; row < end; row += 4) {
                int rowStart = ByteReader.u2(bytes, row);
                if (rowStart == bci) {
                    return ByteReader.u2(bytes, row + 2);
                }
                if (rowStart < bci && rowStart >= bestStart) {
                    bestStart = rowStart;
                    bestLine = ByteReader.u2(bytes, row + 2);
                }
            }
        }
        return bestLine;
    }

    /** The start and then the end of the range of each named variable, without decoding the names. */
    public int[] localVariableBounds() {
        int[] tables = attributes.findAll(Attributes.LOCAL_VARIABLES);
        int rows = 0;
        for (int table : tables) {
            rows += ByteReader.u2(bytes, table);
        }
        int[] bounds = new int[2 * rows];
        int count = 0;
        for (int table : tables) {
            int end = table + 2 + VARIABLE_BYTES * ByteReader.u2(bytes, table);
            for (int row = table + 2; row < end; row += VARIABLE_BYTES) {
                int from = ByteReader.u2(bytes, row);
                bounds[count++] = from;
                bounds[count++] = from + ByteReader.u2(bytes, row + 2);
            }
        }
        return bounds;
    }

    /** The named variables, of which there are none unless the class was compiled with {@code -g}. */
    public List<LocalVariable> localVariables() {
        List<LocalVariable> variables = new ArrayList<>();
        for (int table : attributes.findAll(Attributes.LOCAL_VARIABLES)) {
            ByteReader in = new ByteReader(bytes, table);
            for (int left = in.u2(); left > 0; left--) {
                int from = in.u2();
                variables.add(new LocalVariable(from, from + in.u2(), pool.utf8(in.u2()), pool.utf8(in.u2()), in.u2()));
            }
        }
        return variables;
    }
}
