package dev.belljar.vm.verifier;

import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.classfile.CodeAttribute;
import dev.belljar.vm.classfile.Descriptors;

/**
 * What each instruction of one method requires of the frame and does to it (JVMS 4.10.1.9), for both algorithms. Where
 * control goes next, and so all of {@code jsr} and {@code ret}, is their business.
 */
final class InstructionEffects {
    /** The component descriptors of the array loads, and of the stores, in the order of their opcodes. */
    private static final String ARRAY_KINDS = "IJFDLBCS";

    private final TypeTable types;
    private final Frame frame;
    private final MemberEffects members;
    private final boolean inferring;
    private final CodeAttribute code;
    private final int resultType;
    private final int[] shuffled = new int[4];

    InstructionEffects(ClassContext context, CodeAttribute code, int resultType) {
        this.types = context.types;
        this.frame = context.frame;
        this.members = context.members;
        this.inferring = context.subtyping.inferring;
        this.code = code;
        this.resultType = resultType;
    }

    void apply(int bci, int opcode) {
        if (Bytecodes.isLocalLoad(opcode)) {
            frame.push(load(code.localIndex(bci), Bytecodes.pushes(opcode).charAt(0)));
        } else if (opcode >= Bytecodes.GETSTATIC && opcode <= Bytecodes.PUTFIELD) {
            members.accessField(opcode, code.u2(bci + 1));
        } else if (opcode >= Bytecodes.INVOKEVIRTUAL && opcode <= Bytecodes.INVOKEDYNAMIC) {
            members.call(opcode, code.u2(bci + 1), code);
        } else if (Bytecodes.isLocalStore(opcode)) {
            store(code.localIndex(bci), Bytecodes.pops(opcode).charAt(0));
        } else if (opcode >= Bytecodes.POP && opcode <= Bytecodes.SWAP) {
            shuffle(opcode);
        } else if (opcode >= Bytecodes.IALOAD && opcode <= Bytecodes.SALOAD) {
            loadElement(ARRAY_KINDS.charAt(opcode - Bytecodes.IALOAD));
        } else if (opcode >= Bytecodes.IASTORE && opcode <= Bytecodes.SASTORE) {
            storeElement(ARRAY_KINDS.charAt(opcode - Bytecodes.IASTORE));
        } else if (opcode >= Bytecodes.IRETURN && opcode <= Bytecodes.RETURN) {
            leave(opcode);
        } else {
            applyOther(bci, opcode);
        }
    }

    private void applyOther(int bci, int opcode) {
        switch (opcode) {
            case Bytecodes.ACONST_NULL -> frame.push(Types.NULL);
            case Bytecodes.LDC, Bytecodes.LDC_W, Bytecodes.LDC2_W -> frame.push(types.ofConstant(code.poolIndex(bci)));
            case Bytecodes.IINC -> load(code.localIndex(bci), 'I');
            case Bytecodes.IFNULL, Bytecodes.IFNONNULL -> popReference(true);
            case Bytecodes.MONITORENTER, Bytecodes.MONITOREXIT -> popReference(!inferring);
            case Bytecodes.IF_ACMPEQ, Bytecodes.IF_ACMPNE -> {
                popReference(!inferring);
                popReference(!inferring);
            }
            case Bytecodes.ATHROW -> frame.pop(types.throwable);
            case Bytecodes.NEW -> {
                if (inferring) {
                    frame.replace(Types.uninitialized(bci), Types.TOP);
                }
                frame.push(Types.uninitialized(bci));
            }
            case Bytecodes.NEWARRAY -> newArray(1, types.named("[" + Bytecodes.newArrayElement(code.u1(bci + 1))));
            case Bytecodes.ANEWARRAY -> newArray(1, types.arrayOf(types.ofClassEntry(code.u2(bci + 1))));
            case Bytecodes.MULTIANEWARRAY -> newArray(code.u1(bci + 3), types.ofClassEntry(code.u2(bci + 1)));
            case Bytecodes.ARRAYLENGTH -> {
                int array = frame.pop();
                if (array != Types.NULL && !Types.isArray(array)) {
                    throw types.mismatch(Frame.BAD_OPERAND, array, "an array");
                }
                frame.push(Types.INT);
            }
            case Bytecodes.CHECKCAST -> {
                frame.pop(types.object);
                frame.push(types.ofClassEntry(code.u2(bci + 1)));
            }
            default -> applyFromTable(opcode);
        }
    }

    private void applyFromTable(int opcode) {
        String pops = Bytecodes.pops(opcode);
        for (int i = pops.length() - 1; i >= 0; i--) {
            frame.pop(typeOfKind(pops.charAt(i)));
        }
        String pushes = Bytecodes.pushes(opcode);
        if (!pushes.isEmpty()) {
            frame.push(Types.ofPrimitive(pushes.charAt(0)));
        }
    }

    private int typeOfKind(char kind) {
        return kind == 'L' ? types.object : Types.ofPrimitive(kind);
    }

    private int load(int slot, char kind) {
        int type = frame.load(slot);
        if (kind == 'L' ? !Types.isReference(type) : type != Types.ofPrimitive(kind)) {
            throw types.mismatch("Bad local variable type", type, typeOfKind(kind));
        }
        return type;
    }

    private void store(int slot, char kind) {
        if (kind != 'L') {
            frame.store(slot, frame.pop(Types.ofPrimitive(kind)));
            return;
        }
        int type = frame.pop();
        if (!Types.isReference(type) && !Types.isReturnAddress(type)) {
            throw types.mismatch(Frame.BAD_OPERAND, type, "a reference");
        }
        frame.store(slot, type);
    }

    private void popReference(boolean uninitializedAllowed) {
        int type = frame.pop();
        if (uninitializedAllowed ? !Types.isReference(type) : !Types.isInitialized(type)) {
            throw types.mismatch(Frame.BAD_OPERAND, type, types.object);
        }
    }

    /** The instructions from {@code pop} to {@code swap} move slots, but may not cut a long or a double in two. */
    private void shuffle(int opcode) {
        int count = Bytecodes.pops(opcode).length();
        for (int i = count - 1; i >= 0; i--) {
            shuffled[i] = frame.popSlot();
            if (shuffled[i] == Types.TOP && !inferring) {
                throw types.mismatch(Frame.BAD_OPERAND, Types.TOP, "a value");
            }
        }
        boolean movesTwo = opcode == Bytecodes.POP2 || (opcode >= Bytecodes.DUP2 && opcode <= Bytecodes.DUP2_X2);
        if (shuffled[0] == Types.SECOND_HALF || shuffled[count - (movesTwo ? 2 : 1)] == Types.SECOND_HALF) {
            throw new Violation(Frame.BAD_OPERAND, "Attempt to split long or double on the stack");
        }
        String pushes = Bytecodes.pushes(opcode);
        for (int i = 0; i < pushes.length(); i++) {
            frame.pushSlot(shuffled[pushes.charAt(i) - 'a']);
        }
    }

    private void loadElement(char kind) {
        int array = popIndexAndArray(kind);
        frame.push(kind != 'L' ? Types.ofPrimitive(kind) : array == Types.NULL ? array : types.componentOf(array));
    }

    private void storeElement(char kind) {
        frame.pop(typeOfKind(kind));
        popIndexAndArray(kind);
    }

    private int popIndexAndArray(char kind) {
        frame.pop(Types.INT);
        int array = frame.pop();
        char found = Types.isArray(array) ? types.componentDescriptor(array) : '?';
        if (array != Types.NULL && kind != (found == '[' ? 'L' : found == 'Z' ? 'B' : found)) {
            String element = kind == 'L' ? "references" : Descriptors.sourceName(String.valueOf(kind));
            throw types.mismatch(Frame.BAD_OPERAND, array, "an array of " + element);
        }
        return array;
    }

    private void newArray(int dimensions, int type) {
        for (int i = 0; i < dimensions; i++) {
            frame.pop(Types.INT);
        }
        frame.push(type);
    }

    private void leave(int opcode) {
        int returned = opcode == Bytecodes.RETURN
                ? Types.VOID
                : typeOfKind(Bytecodes.pops(opcode).charAt(0));
        if (returned != (Types.isNamed(resultType) ? types.object : resultType)) {
            throw types.mismatch("Bad return type", returned, resultType);
        }
        if (returned != Types.VOID) {
            frame.pop(resultType);
        } else if (frame.thisUninitialized && members.inConstructor) {
            throw new Violation("Constructor must call super() or this() before return");
        }
    }
}
