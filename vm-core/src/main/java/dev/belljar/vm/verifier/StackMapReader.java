package dev.belljar.vm.verifier;

import dev.belljar.vm.classfile.Attributes;
import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.classfile.CodeAttribute;
import dev.belljar.vm.classfile.ConstantPool;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes and checks a method's StackMapTable (JVMS 4.7.4). */
final class StackMapReader {
    private static final int SAME_LOCALS_ONE_ITEM = 64;
    private static final int RESERVED = 128;
    private static final int SAME_LOCALS_ONE_ITEM_EXTENDED = 247;
    private static final int SAME_EXTENDED = 251;
    private static final int FULL = 255;

    private static final int ITEM_OBJECT = 7;
    private static final int ITEM_UNINITIALIZED = 8;
    private static final int[] SIMPLE_ITEMS = {
        Types.TOP, Types.INT, Types.FLOAT, Types.DOUBLE, Types.LONG, Types.NULL, Types.UNINITIALIZED_THIS
    };

    private final MethodVerifier method;
    private final ClassContext context;
    private final CodeAttribute code;
    private final byte[] table;
    private int position;

    // Each frame is written as a change to these, which are those of the frame before.
    private int[] locals;
    private boolean thisUninitialized;

    private StackMapReader(MethodVerifier method, byte[] table) {
        this.method = method;
        this.context = method.context;
        this.code = method.code;
        this.table = table;
        this.locals = Arrays.copyOf(method.frame.locals, method.frame.localCount);
        this.thisUninitialized = method.frame.thisUninitialized;
    }

    /** Puts each frame at its bci. The method's frame must hold its arguments. */
    static void read(MethodVerifier method, @Nullable Snapshot[] frames) {
        byte[] table = method.code.attributes().raw(Attributes.STACK_MAP_TABLE);
        if (table != null && table.length > 0) {
            new StackMapReader(method, table).readFrames(frames);
        }
    }

    private void readFrames(@Nullable Snapshot[] frames) {
        int bci = -1;
        int count = u2();
        for (int i = 0; i < count; i++) {
            int kind = u1();
            if (kind >= RESERVED && kind < SAME_LOCALS_ONE_ITEM_EXTENDED) {
                throw Violation.unreadableStackMap("reserved frame type");
            }
            bci += 1 + (kind < RESERVED ? kind % SAME_LOCALS_ONE_ITEM : u2());
            method.bci = bci;
            Snapshot frame = readFrame(kind);
            if (!method.isInstruction(bci)) {
                throw new Violation("StackMapTable error: bad offset");
            }
            frames[bci] = frame;
        }
        if (count > 0 && position != table.length) {
            throw Violation.unreadableStackMap("wrong attribute size");
        }
    }

    private Snapshot readFrame(int kind) {
        int[] stack = Snapshot.NO_TYPES;
        if (kind == FULL) {
            thisUninitialized = false;
            locals = append(Snapshot.NO_TYPES, u2(), code.maxLocals());
            stack = append(Snapshot.NO_TYPES, u2(), code.maxStack());
        } else if (kind > SAME_EXTENDED) {
            locals = append(locals, kind - SAME_EXTENDED, code.maxLocals());
        } else if (kind > SAME_LOCALS_ONE_ITEM_EXTENDED && kind < SAME_EXTENDED) {
            chop(SAME_EXTENDED - kind);
        } else if (kind >= SAME_LOCALS_ONE_ITEM && kind != SAME_EXTENDED) {
            stack = append(Snapshot.NO_TYPES, 1, code.maxStack());
        }
        return new Snapshot(locals, stack, thisUninitialized);
    }

    private int[] append(int[] before, int items, int maxSlots) {
        int[] slots = Arrays.copyOf(before, before.length + 2 * items);
        int count = before.length;
        for (int i = 0; i < items; i++) {
            int type = readType();
            thisUninitialized |= type == Types.UNINITIALIZED_THIS;
            slots[count++] = type;
            if (Types.takesTwoSlots(type)) {
                slots[count++] = Types.SECOND_HALF;
            }
        }
        if (count > maxSlots) {
            throw misfit("bad type array size");
        }
        context.budget.keep(count);
        return Arrays.copyOf(slots, count);
    }

    private void chop(int items) {
        int count = locals.length;
        for (int i = 0; i < items; i++) {
            if (count == 0) {
                throw misfit("bad chop");
            }
            count -= locals[count - 1] == Types.SECOND_HALF ? 2 : 1;
        }
        context.budget.keep(count);
        locals = Arrays.copyOf(locals, count);
        thisUninitialized = false;
        for (int type : locals) {
            thisUninitialized |= type == Types.UNINITIALIZED_THIS;
        }
    }

    private int readType() {
        int item = u1();
        if (item < ITEM_OBJECT) {
            return SIMPLE_ITEMS[item];
        }
        if (item > ITEM_UNINITIALIZED) {
            throw Violation.unreadableStackMap("bad verification type");
        }
        int operand = u2();
        if (item == ITEM_OBJECT) {
            if (context.pool.tag(operand) != ConstantPool.CLASS) {
                throw Violation.unreadableStackMap("bad class index");
            }
            return context.types.ofClassEntry(operand);
        }
        if (!method.isInstruction(operand) || code.u1(operand) != Bytecodes.NEW) {
            throw misfit("bad offset for Uninitialized");
        }
        return Types.uninitialized(operand);
    }

    private int u1() {
        if (position == table.length) {
            throw Violation.unreadableStackMap("access beyond the end of attribute");
        }
        return table[position++] & 0xFF;
    }

    private int u2() {
        return u1() << 8 | u1();
    }

    /** The table can be read, but does not fit the method. */
    private static Violation misfit(String problem) {
        return Violation.ofFormat("StackMapTable format error: " + problem);
    }
}
