package dev.belljar.vm.verifier;

import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.classfile.CodeAttribute;
import dev.belljar.vm.classfile.ConstantPool;
import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.classfile.Versions;

/**
 * The rules for an instruction's operands (JVMS 4.9.1), which hold even where it cannot be reached. Jump targets are
 * left to the two algorithms.
 */
final class StaticConstraints {
    private final ClassContext context;
    private final ConstantPool pool;
    private final CodeAttribute code;
    private final int version;

    StaticConstraints(ClassContext context, CodeAttribute code) {
        this.context = context;
        this.pool = context.pool;
        this.code = code;
        this.version = context.file.majorVersion();
    }

    void check(int bci, int opcode) {
        switch (opcode) {
            case Bytecodes.IINC, Bytecodes.RET -> checkLocal(bci, 'I');
            case Bytecodes.LDC, Bytecodes.LDC_W, Bytecodes.LDC2_W -> checkConstant(bci, opcode);
            case Bytecodes.TABLESWITCH, Bytecodes.LOOKUPSWITCH -> checkSwitch(bci, opcode);
            case Bytecodes.GETSTATIC, Bytecodes.PUTSTATIC, Bytecodes.GETFIELD, Bytecodes.PUTFIELD ->
                expectEntry(bci, ConstantPool.FIELD_REF);
            case Bytecodes.INVOKEVIRTUAL,
                    Bytecodes.INVOKESPECIAL,
                    Bytecodes.INVOKESTATIC,
                    Bytecodes.INVOKEINTERFACE,
                    Bytecodes.INVOKEDYNAMIC -> checkCall(bci, opcode);
            case Bytecodes.CHECKCAST, Bytecodes.INSTANCEOF -> expectEntry(bci, ConstantPool.CLASS);
            case Bytecodes.NEW -> require(dimensionsOfOperand(bci) == 0, "Illegal new instruction");
            case Bytecodes.NEWARRAY ->
                require(Bytecodes.newArrayElement(code.u1(bci + 1)) != 0, "Illegal primitive array type");
            case Bytecodes.ANEWARRAY ->
                require(dimensionsOfOperand(bci) < Descriptors.MAX_ARRAY_DIMENSIONS, "Array with too many dimensions");
            case Bytecodes.MULTIANEWARRAY -> {
                int count = code.u1(bci + 3);
                require(count > 0 && count <= dimensionsOfOperand(bci), "Illegal dimension in multianewarray");
            }
            default -> {
                if (Bytecodes.isLocalLoad(opcode)) {
                    checkLocal(bci, Bytecodes.pushes(opcode).charAt(0));
                } else if (Bytecodes.isLocalStore(opcode)) {
                    checkLocal(bci, Bytecodes.pops(opcode).charAt(0));
                }
            }
        }
    }

    private void checkLocal(int bci, char kind) {
        int slot = code.localIndex(bci);
        if (slot + Descriptors.slotsOf(kind) > code.maxLocals()) {
            throw new Violation("Illegal local variable number", "Local index " + slot + " is invalid");
        }
    }

    private void checkConstant(int bci, int opcode) {
        int index = code.poolIndex(bci);
        if (!pool.isLoadable(index)
                || (pool.tag(index) == ConstantPool.CLASS && version < Versions.JAVA_5)
                || Types.takesTwoSlots(context.types.ofConstant(index)) != (opcode == Bytecodes.LDC2_W)) {
            throw illegalEntry(index);
        }
    }

    private void checkSwitch(int bci, int opcode) {
        int table = CodeAttribute.switchTable(bci);
        for (int at = bci + 1; at < table && version < Versions.JAVA_7; at++) {
            require(code.u1(at) == 0, "Nonzero padding byte in lookupswitch or tableswitch");
        }
        int sparseCases = opcode == Bytecodes.LOOKUPSWITCH ? code.s4(table + 4) : 0;
        for (int i = 1; i < sparseCases; i++) {
            require(code.switchKey(bci, i - 1) < code.switchKey(bci, i), "Bad lookupswitch instruction");
        }
    }

    private void checkCall(int bci, int opcode) {
        int index = code.u2(bci + 1);
        boolean namesInterface = opcode == Bytecodes.INVOKEINTERFACE
                || (opcode != Bytecodes.INVOKEVIRTUAL
                        && version >= Versions.JAVA_8
                        && pool.tag(index) == ConstantPool.INTERFACE_METHOD_REF);
        int tag = namesInterface ? ConstantPool.INTERFACE_METHOD_REF : ConstantPool.METHOD_REF;
        expectEntry(bci, opcode == Bytecodes.INVOKEDYNAMIC ? ConstantPool.INVOKE_DYNAMIC : tag);
        String name = pool.memberName(index);
        if (name.charAt(0) == '<') {
            require(
                    opcode == Bytecodes.INVOKESPECIAL && name.equals(MethodInfo.CONSTRUCTOR),
                    "Illegal call to internal method");
        } else if (opcode == Bytecodes.INVOKESPECIAL) {
            checkSpecialTarget(index);
        }
        if (opcode == Bytecodes.INVOKEINTERFACE) {
            require(
                    code.u1(bci + 3) == 1 + parameterSlots(index),
                    "Inconsistent args count operand in invokeinterface");
            require(code.u1(bci + 4) == 0, "Fourth operand byte of invokeinterface must be zero");
        } else if (opcode == Bytecodes.INVOKEDYNAMIC) {
            require(code.u2(bci + 3) == 0, "Third and fourth operand bytes of invokedynamic must be zero");
        }
    }

    private int parameterSlots(int methodIndex) {
        int[] signature = context.types.signature(pool.memberDescriptorIndex(methodIndex));
        int slots = 0;
        for (int i = 0; i < signature.length - 1; i++) {
            slots += Types.takesTwoSlots(signature[i]) ? 2 : 1;
        }
        return slots;
    }

    /** {@code invokespecial} reaches this class, its superclasses and its direct superinterfaces (JVMS 4.9.2). */
    private void checkSpecialTarget(int methodIndex) {
        TypeTable types = context.types;
        int owner = types.ofClassEntry(pool.memberClassIndex(methodIndex));
        if (owner == types.current || types.nameOf(owner).equals(context.file.superName())) {
            return;
        }
        if (context.subtyping.inferring) {
            require(context.subtyping.namesSuperclass(owner), "Illegal use of nonvirtual function call");
        } else if (!context.members.isDirectSuperinterface(owner)) {
            require(
                    context.subtyping.isAssignable(types.current, owner),
                    "Bad invokespecial instruction: current class isn't assignable to reference class.");
            require(
                    pool.tag(methodIndex) == ConstantPool.METHOD_REF,
                    "Bad invokespecial instruction: interface method reference is in an indirect superinterface.");
        }
    }

    private int dimensionsOfOperand(int bci) {
        return Descriptors.dimensions(pool.className(expectEntry(bci, ConstantPool.CLASS)));
    }

    private int expectEntry(int bci, int tag) {
        int index = code.u2(bci + 1);
        if (pool.tag(index) != tag) {
            throw illegalEntry(index);
        }
        return index;
    }

    private static Violation illegalEntry(int index) {
        return new Violation("Illegal type at constant pool entry " + index);
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new Violation(problem);
        }
    }
}
