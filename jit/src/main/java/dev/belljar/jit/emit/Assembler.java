package dev.belljar.jit.emit;

import dev.belljar.jit.graph.Access;
import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.HostMethod;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.runtime.Inlined;
import dev.belljar.jit.runtime.SlowPaths;
import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.ClassRecord;
import java.util.List;
import jdk.internal.misc.Unsafe;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Writes the host bytecode of values. It knows the generated method's fixed locals and the class's constants. */
final class Assembler {
    static final int ENV = 1;
    static final int FRAME = 3;
    static final int FIRST_PARAMETER = 5;

    private static final String UNSAFE = Type.getInternalName(Unsafe.class);
    private static final String INLINED = Type.getInternalName(Inlined.class);
    private static final int MAX_SPILLED_AT_ONCE = 4;
    private static final HostMethod SHAPE_OF = HostMethod.of(FastPaths.class, "shapeOf");
    private static final HostMethod SHAPE_OR = HostMethod.of(Inlined.class, "shapeOr");
    private static final HostMethod REMAINDER = HostMethod.of(Inlined.class, "remainder");
    private static final HostMethod SUPERTYPE = HostMethod.of(SlowPaths.class, "supertype");
    private static final HostMethod STORE_REFERENCE = HostMethod.of(Inlined.class, "storeReference");
    private static final HostMethod STORE_VOLATILE_REFERENCE = HostMethod.of(Inlined.class, "storeVolatileReference");

    final MethodVisitor code;
    private final HostClass host;
    private final Locals locals;
    private final long shapes;

    Assembler(MethodVisitor code, HostClass host, Locals locals, long shapes) {
        this.code = code;
        this.host = host;
        this.locals = locals;
        this.shapes = shapes;
    }

    static Type typeOf(char kind) {
        return kind == 'L' ? Type.LONG_TYPE : Type.getType(String.valueOf(kind));
    }

    /** An assembler for another method of the same class. */
    Assembler forMethod(MethodVisitor method, Locals itsLocals) {
        return new Assembler(method, host, itsLocals, shapes);
    }

    void env() {
        code.visitVarInsn(Opcodes.LLOAD, ENV);
    }

    void frame() {
        code.visitVarInsn(Opcodes.LLOAD, FRAME);
    }

    void object(Object constant, Class<?> type) {
        host.load(code, constant, type);
    }

    void integer(int value) {
        if (value >= -1 && value <= 5) {
            code.visitInsn(Opcodes.ICONST_0 + value);
        } else if (value == (short) value) {
            code.visitIntInsn(value == (byte) value ? Opcodes.BIPUSH : Opcodes.SIPUSH, value);
        } else {
            code.visitLdcInsn(value);
        }
    }

    void wide(long value) {
        if (value == 0 || value == 1) {
            code.visitInsn(Opcodes.LCONST_0 + (int) value);
        } else {
            code.visitLdcInsn(value);
        }
    }

    void call(HostMethod method) {
        call(method.owner(), method.name(), method.descriptor());
    }

    private void call(String owner, String name, String descriptor) {
        code.visitMethodInsn(Opcodes.INVOKESTATIC, BootCopies.nameFor(owner), name, descriptor, false);
    }

    void push(Node value) {
        if (value.isConstant()) {
            constant(value);
        } else if (value.op == Op.ENV) {
            env();
        } else if (locals.isInline(value)) {
            compute(value);
        } else {
            code.visitVarInsn(typeOf(value.kind).getOpcode(Opcodes.ILOAD), locals.localOf(value));
        }
    }

    void pushInputs(Node node) {
        for (int i = 0; i < node.inputCount(); i++) {
            push(node.input(i));
        }
    }

    void recordOf(Node object) {
        push(object);
        call(SHAPE_OF);
        code.visitInsn(Opcodes.I2L);
        add(shapes);
    }

    /** Pops the top of the operand stack into the value's local. */
    void define(Node value) {
        if (value.kind != 'V') {
            code.visitVarInsn(typeOf(value.kind).getOpcode(Opcodes.ISTORE), locals.localOf(value));
        }
    }

    /** A class file may not keep the bits of a NaN. */
    private void constant(Node value) {
        if (value.kind == 'I') {
            integer((int) value.value);
        } else if (value.kind == 'F' && !Float.isNaN(Float.intBitsToFloat((int) value.value))) {
            code.visitLdcInsn(Float.intBitsToFloat((int) value.value));
        } else if (value.kind == 'D' && !Double.isNaN(Double.longBitsToDouble(value.value))) {
            code.visitLdcInsn(Double.longBitsToDouble(value.value));
        } else {
            wide(value.value);
            fromSlot(value.kind);
        }
    }

    void pushAsSlot(Node value) {
        if (value.isConstant()) {
            wide(value.value);
            return;
        }
        push(value);
        if (value.kind == 'F') {
            call("java/lang/Float", "floatToRawIntBits", "(F)I");
        } else if (value.kind == 'D') {
            call("java/lang/Double", "doubleToRawLongBits", "(D)J");
        }
        if (value.kind == 'I' || value.kind == 'F') {
            code.visitInsn(Opcodes.I2L);
        }
    }

    void fromSlot(char kind) {
        if (kind == 'I' || kind == 'F') {
            code.visitInsn(Opcodes.L2I);
        }
        if (kind == 'F') {
            call("java/lang/Float", "intBitsToFloat", "(I)F");
        } else if (kind == 'D') {
            call("java/lang/Double", "longBitsToDouble", "(J)D");
        }
    }

    /** Stores values in consecutive slots of the guest stack. */
    void spill(int firstSlot, List<Node> values) {
        for (int from = 0; from < values.size(); from += MAX_SPILLED_AT_ONCE) {
            List<Node> batch = values.subList(from, Math.min(values.size(), from + MAX_SPILLED_AT_ONCE));
            frame();
            integer((firstSlot + from) * Long.BYTES);
            batch.forEach(this::pushAsSlot);
            call(INLINED, "spill", "(JI" + "J".repeat(batch.size()) + ")V");
        }
    }

    /** Leaves the value of a node that has no slow path on the operand stack. */
    void compute(Node node) {
        switch (node.op) {
            case PARAMETER -> {
                code.visitVarInsn(Opcodes.LLOAD, FIRST_PARAMETER + 2 * (int) node.value);
                fromSlot(node.kind);
            }
            case STACK_SLOT -> {
                beginAccess();
                frame();
                add(node.value * Long.BYTES);
                get(node.kind, false);
            }
            case ARITHMETIC -> {
                pushInputs(node);
                if (node.value == Opcodes.DREM) {
                    call(REMAINDER);
                } else {
                    code.visitInsn((int) node.value);
                }
            }
            case COMPARE -> compare(node);
            case FUNCTION, LEAF_CALL, READING_CALL -> {
                pushInputs(node);
                call(node.data(HostMethod.class));
            }
            case SHAPE -> {
                pushInputs(node);
                call(node.inputCount() == 1 ? SHAPE_OF : SHAPE_OR);
            }
            case SUPERTYPE -> supertype(node);
            case LOAD -> {
                beginAccess();
                address(node);
                get(node.access().kind(), node.access().ordered());
            }
            case STORE -> store(node);
            default -> throw new IllegalArgumentException(node.toString());
        }
    }

    private void compare(Node node) {
        Label no = new Label();
        Label done = new Label();
        jumpIf(node.condition().negated(), node, no);
        integer(1);
        code.visitJumpInsn(Opcodes.GOTO, done);
        code.visitLabel(no);
        integer(0);
        code.visitLabel(done);
    }

    /** Jumps if the condition holds of the node's two inputs. */
    void jumpIf(Condition condition, Node node, Label target) {
        if (condition.isUnsigned()) {
            pushBiased(node.input(0));
            pushBiased(node.input(1));
            code.visitJumpInsn(condition == Condition.BELOW ? Opcodes.IF_ICMPLT : Opcodes.IF_ICMPGE, target);
            return;
        }
        push(node.input(0));
        boolean ints = node.input(0).kind == 'I';
        if (ints && node.input(1).is(0)) {
            code.visitJumpInsn(Opcodes.IFEQ + condition.ordinal(), target);
            return;
        }
        push(node.input(1));
        if (ints) {
            code.visitJumpInsn(Opcodes.IF_ICMPEQ + condition.ordinal(), target);
        } else {
            code.visitInsn(Opcodes.LCMP);
            code.visitJumpInsn(Opcodes.IFEQ + condition.ordinal(), target);
        }
    }

    /** The host knows this for an unsigned comparison, and compiles it sooner than a call that says so. */
    private void pushBiased(Node value) {
        push(value);
        integer(Integer.MIN_VALUE);
        code.visitInsn(Opcodes.IADD);
    }

    private void supertype(Node node) {
        beginAccess();
        push(node.input(0));
        push(node.input(2));
        code.visitInsn(Opcodes.IADD);
        code.visitInsn(Opcodes.I2L);
        add(shapes);
        get('I', false);
        if (Schedule.needsCache(node)) {
            Label known = new Label();
            code.visitInsn(Opcodes.DUP);
            push(node.input(1));
            code.visitJumpInsn(Opcodes.IF_ICMPEQ, known);
            code.visitInsn(Opcodes.DUP);
            code.visitInsn(Opcodes.INEG);
            push(node.input(1));
            code.visitJumpInsn(Opcodes.IF_ICMPEQ, known);
            // For a type in the display any other value means no, and so does null.
            push(node.input(2));
            integer(ClassRecord.CACHE);
            code.visitJumpInsn(Opcodes.IF_ICMPLT, known);
            push(node.input(0));
            code.visitJumpInsn(Opcodes.IFEQ, known);
            code.visitInsn(Opcodes.POP);
            push(node.input(0));
            push(node.input(1));
            call(SUPERTYPE);
            code.visitLabel(known);
        }
    }

    private void store(Node node) {
        Access access = node.access();
        if (node.needsBarrier) {
            env();
            push(node.input(0));
            if (scaledIndex(node)) {
                add(node.value);
            } else {
                wide(node.value);
            }
            push(node.lastInput());
            call(access.ordered() ? STORE_VOLATILE_REFERENCE : STORE_REFERENCE);
            return;
        }
        beginAccess();
        address(node);
        push(node.lastInput());
        put(access);
    }

    /** Stores through the {@link Unsafe}, base, offset and value on the operand stack. */
    void put(Access access) {
        char kind = hostKind(access.kind());
        code.visitMethodInsn(
                Opcodes.INVOKEVIRTUAL,
                UNSAFE,
                "put" + accessorName(kind, access.ordered()),
                "(Ljava/lang/Object;J" + kind + ")V",
                false);
    }

    private void beginAccess() {
        object(Memory.UNSAFE, Unsafe.class);
        code.visitInsn(Opcodes.ACONST_NULL);
    }

    void address(Node access) {
        push(access.input(0));
        if (scaledIndex(access)) {
            code.visitInsn(Opcodes.LADD);
        }
        add(access.value);
    }

    /** Pushes the index in bytes, if there is one. */
    private boolean scaledIndex(Node access) {
        Node index = access.index();
        if (index == null) {
            return false;
        }
        pushAsSlot(index);
        if (access.access().indexShift() > 0) {
            integer(access.access().indexShift());
            code.visitInsn(Opcodes.LSHL);
        }
        return true;
    }

    void add(long offset) {
        if (offset != 0) {
            wide(offset);
            code.visitInsn(Opcodes.LADD);
        }
    }

    private void get(char guestKind, boolean ordered) {
        char kind = hostKind(guestKind);
        code.visitMethodInsn(
                Opcodes.INVOKEVIRTUAL,
                UNSAFE,
                "get" + accessorName(kind, ordered),
                "(Ljava/lang/Object;J)" + kind,
                false);
    }

    private static char hostKind(char kind) {
        return kind == 'L' ? 'J' : kind == 'Z' ? 'B' : kind;
    }

    private static String accessorName(char kind, boolean ordered) {
        String type = switch (kind) {
            case 'B' -> "Byte";
            case 'C' -> "Char";
            case 'S' -> "Short";
            case 'I' -> "Int";
            case 'F' -> "Float";
            case 'D' -> "Double";
            default -> "Long";
        };
        return ordered ? type + "Volatile" : type;
    }
}
