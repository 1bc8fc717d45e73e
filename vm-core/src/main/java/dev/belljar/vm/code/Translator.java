package dev.belljar.vm.code;

import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.classfile.CodeAttribute;
import dev.belljar.vm.classfile.ConstantPool;
import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.runtime.ExecutionMode;
import dev.belljar.vm.runtime.VmFault;
import java.util.Arrays;

/** Translates the bytecodes that do not change the flow of control. */
final class Translator {
    private static final String LOCAL_KINDS = "IJFDL";

    private final GuestMethod method;
    private final CodeAttribute code;
    private final ConstantPool pool;
    private final CodeBuffer out;
    private final OperandStack stack;
    private final int frameBytes;
    private final boolean profiles;
    /** The arguments take the first registers, one each, and the second halves of wide ones follow. */
    private final int[] argumentRegisters;

    Translator(GuestMethod method, CodeAttribute code, CodeBuffer out, OperandStack stack, int frameBytes) {
        this.method = method;
        this.code = code;
        this.pool = method.owner().classFile().pool();
        this.out = out;
        this.stack = stack;
        this.frameBytes = frameBytes;
        this.profiles = method.owner().vm().options().mode() != ExecutionMode.INTERPRETED;
        String kinds = method.argumentKinds();
        int[] registers = new int[2 * kinds.length()];
        int slot = 0;
        int spare = kinds.length();
        for (int i = 0; i < kinds.length(); i++) {
            registers[slot++] = i;
            if (Descriptors.slotsOf(kinds.charAt(i)) == 2) {
                registers[slot++] = spare++;
            }
        }
        this.argumentRegisters = Arrays.copyOf(registers, slot);
    }

    int registerOf(int local) {
        return local < argumentRegisters.length ? argumentRegisters[local] : local;
    }

    void translate(int opcode, int bci) {
        if (opcode < Bytecodes.ILOAD) {
            translateConstant(opcode, bci);
        } else if (opcode <= Bytecodes.ALOAD_3) {
            int kindIndex = opcode < Bytecodes.ILOAD_0 ? opcode - Bytecodes.ILOAD : (opcode - Bytecodes.ILOAD_0) / 4;
            stack.pushAlias(LOCAL_KINDS.charAt(kindIndex), registerOf(code.localIndex(bci)));
        } else if (opcode <= Bytecodes.SALOAD) {
            translateOperator(opcode);
        } else if (opcode <= Bytecodes.ASTORE_3) {
            stack.popInto(registerOf(code.localIndex(bci)));
        } else if (opcode <= Bytecodes.SASTORE) {
            if (opcode == Bytecodes.AASTORE) {
                profile(2);
            }
            int value = stack.pop();
            int index = stack.pop();
            out.emit(opcode, value, stack.pop(), index);
        } else if (opcode <= Bytecodes.SWAP) {
            shuffle(opcode);
        } else if (opcode == Bytecodes.IINC) {
            int local = registerOf(code.localIndex(bci));
            stack.detachFrom(local);
            out.emit(
                    Ops.IADD_CONST, local, local, code.u1(bci) == Bytecodes.WIDE ? code.s2(bci + 4) : code.s1(bci + 2));
            out.setResultKind('I');
        } else if (opcode <= Bytecodes.DCMPG) {
            translateOperator(opcode);
        } else if (opcode <= Bytecodes.PUTFIELD) {
            translateFieldAccess(opcode, code.poolIndex(bci));
        } else if (opcode <= Bytecodes.INVOKEDYNAMIC) {
            translateCall(opcode, code.poolIndex(bci));
        } else {
            translateObjectOperation(opcode, bci);
        }
    }

    private void translateConstant(int opcode, int bci) {
        switch (opcode) {
            case Bytecodes.NOP -> {}
            case Bytecodes.ACONST_NULL -> stack.pushConstant('L', 0);
            case Bytecodes.LCONST_0, Bytecodes.LCONST_1 -> stack.pushConstant('J', opcode - Bytecodes.LCONST_0);
            case Bytecodes.FCONST_0, Bytecodes.FCONST_1, Bytecodes.FCONST_2 ->
                stack.pushConstant('F', Float.floatToRawIntBits((float) (opcode - Bytecodes.FCONST_0)));
            case Bytecodes.DCONST_0, Bytecodes.DCONST_1 ->
                loadConstant('D', Double.doubleToRawLongBits(opcode - Bytecodes.DCONST_0));
            case Bytecodes.BIPUSH -> stack.pushConstant('I', code.s1(bci + 1));
            case Bytecodes.SIPUSH -> stack.pushConstant('I', code.s2(bci + 1));
            case Bytecodes.LDC, Bytecodes.LDC_W, Bytecodes.LDC2_W -> translatePoolConstant(code.poolIndex(bci));
            default -> stack.pushConstant('I', opcode - Bytecodes.ICONST_0);
        }
    }

    private void translatePoolConstant(int index) {
        char kind = Descriptors.kindOf(pool.loadableDescriptor(index));
        switch (pool.tag(index)) {
            case ConstantPool.INTEGER, ConstantPool.FLOAT -> stack.pushConstant(kind, pool.intBits(index));
            case ConstantPool.LONG, ConstantPool.DOUBLE -> loadConstant(kind, pool.longBits(index));
            default -> defineUnresolved(Ops.CONST_64, kind, 0);
        }
    }

    void loadConstant(char kind, long bits) {
        define(Ops.CONST_64, kind, 0, 0);
        out.addWord(bits);
    }

    private void define(int op, char kind, int b, int c) {
        out.emit(op, stack.nextRegister(), b, c);
        stack.pushResult(kind);
    }

    private void defineUnresolved(int op, char kind, int b) {
        define(op | Ops.UNRESOLVED, kind, b, 0);
        out.addWord(0);
    }

    private void translateOperator(int opcode) {
        int withConstant = switch (opcode) {
            case Bytecodes.IADD, Bytecodes.ISUB -> Ops.IADD_CONST;
            case Bytecodes.IMUL -> Ops.IMUL_CONST;
            case Bytecodes.IAND -> Ops.IAND_CONST;
            case Bytecodes.ISHL -> Ops.ISHL_CONST;
            case Bytecodes.ISHR -> Ops.ISHR_CONST;
            case Bytecodes.IUSHR -> Ops.IUSHR_CONST;
            default -> 0;
        };
        if (withConstant != 0 && stack.topIsSmallConstant()) {
            int constant = stack.popConstant();
            define(withConstant, 'I', stack.pop(), opcode == Bytecodes.ISUB ? -constant : constant);
        } else {
            int right = Bytecodes.pops(opcode).length() == 2 ? stack.pop() : 0;
            define(opcode, Bytecodes.pushes(opcode).charAt(0), stack.pop(), right);
        }
    }

    /** Applies the narrowing of {@code ireturn}, which the JDK's own code never needs. */
    void narrowResult() {
        char kind = method.returnKind();
        if (kind == 'I' || method.owner().loader().isBoot()) {
            return;
        }
        if (kind != 'Z') {
            translateOperator(kind == 'B' ? Bytecodes.I2B : kind == 'C' ? Bytecodes.I2C : Bytecodes.I2S);
        } else if (stack.topIsSmallConstant()) {
            stack.pushConstant('I', stack.popConstant() & 1);
        } else {
            define(Ops.IAND_CONST, 'I', stack.pop(), 1);
        }
    }

    private void shuffle(int opcode) {
        if (opcode <= Bytecodes.POP2) {
            stack.discard(1 + opcode - Bytecodes.POP);
        } else if (opcode == Bytecodes.SWAP) {
            stack.duplicate(1, 1);
            stack.discard(1);
        } else {
            stack.duplicate(1 + (opcode - Bytecodes.DUP) / 3, (opcode - Bytecodes.DUP) % 3);
        }
    }

    /** A static field is an ordinary field of a base object, and loading that constant initialises the class. */
    private void translateFieldAccess(int opcode, int index) {
        boolean isStatic = opcode <= Bytecodes.PUTSTATIC;
        if (isStatic) {
            defineUnresolved(Ops.CONST_64, 'L', 0);
        }
        int top = stack.pop();
        if (opcode == Bytecodes.GETSTATIC || opcode == Bytecodes.GETFIELD) {
            define(Ops.GET_SLOW | Ops.UNRESOLVED, Descriptors.kindOf(pool.memberDescriptor(index)), top, 0);
        } else {
            int below = stack.pop();
            out.emit(Ops.PUT_SLOW | Ops.UNRESOLVED, isStatic ? below : top, isStatic ? top : below, 0);
        }
    }

    private void translateCall(int opcode, int index) {
        String descriptor = pool.memberDescriptor(index);
        int count = Descriptors.parameterKinds(descriptor).length();
        boolean hasAppendix = opcode == Bytecodes.INVOKEDYNAMIC;
        if (opcode != Bytecodes.INVOKESTATIC && opcode != Bytecodes.INVOKEDYNAMIC) {
            String className = pool.className(pool.memberClassIndex(index));
            if (opcode == Bytecodes.INVOKESPECIAL) {
                if (className.equals("java/lang/Object")
                        && pool.memberName(index).equals(MethodInfo.CONSTRUCTOR)
                        && count == 0) {
                    out.emit(Ops.CHECK_FINALIZER, 0, stack.pop(), 0);
                    return;
                }
                // The verifier lets any object pass for an interface, so the receiver is tested here.
                if (method.owner().isInterface() && !pool.memberName(index).equals(MethodInfo.CONSTRUCTOR)) {
                    checkCast(count);
                }
            } else if (className.startsWith("java/lang/invoke/") && className.contains("Handle")) {
                // Whether the method is signature-polymorphic is known only later. A spare argument does no harm.
                hasAppendix = true;
            } else {
                profile(count);
            }
            count++;
        }
        if (hasAppendix) {
            defineUnresolved(Ops.CONST_64, 'L', 0);
            count++;
        }
        emitWithArguments(Ops.CALL_STATIC, count, Descriptors.returnKind(descriptor));
    }

    private void emitWithArguments(int op, int count, char resultKind) {
        long[] packed = new long[(count + 5) / 4];
        for (int i = count - 1; i >= 0; i--) {
            // The arguments follow the counter, which takes the place of two.
            packed[(i + 2) / 4] |= (long) stack.pop() << 16 * ((i + 2) % 4);
        }
        out.emit(op | Ops.UNRESOLVED, stack.nextRegister(), count, 16 + Long.BYTES * packed.length);
        if (resultKind != 'V') {
            stack.pushResult(resultKind);
        }
        out.addWord(0, frameBytes);
        for (long word : packed) {
            out.addWord(word);
        }
    }

    private void checkCast(int entriesBelowTop) {
        profile(entriesBelowTop);
        out.emit(Ops.CHECK_CAST | Ops.UNRESOLVED, 0, stack.peek(entriesBelowTop), 0);
        out.addWord(0);
    }

    /** The next instruction must follow at once, so its constant operands get their registers first. */
    private void profile(int entriesBelowTop) {
        if (profiles) {
            for (int below = 0; below < entriesBelowTop; below++) {
                stack.peek(below);
            }
            out.emitImmediate(Ops.PROFILE, stack.peek(entriesBelowTop), 0);
            for (int row = 0; row < Ops.PROFILE_ROWS; row++) {
                out.addWord(0);
            }
        }
    }

    private void translateObjectOperation(int opcode, int bci) {
        switch (opcode) {
            case Bytecodes.NEW -> defineUnresolved(Ops.NEW, 'L', 0);
            case Bytecodes.NEWARRAY, Bytecodes.ANEWARRAY -> defineUnresolved(Ops.NEW_ARRAY, 'L', stack.pop());
            case Bytecodes.MULTIANEWARRAY -> emitWithArguments(Ops.NEW_NESTED_ARRAY, code.u1(bci + 3), 'L');
            case Bytecodes.ARRAYLENGTH -> define(Ops.ARRAY_LENGTH, 'I', stack.pop(), 0);
            case Bytecodes.CHECKCAST -> checkCast(0);
            case Bytecodes.INSTANCEOF -> {
                profile(0);
                defineUnresolved(Ops.INSTANCE_OF, 'I', stack.pop());
            }
            case Bytecodes.MONITORENTER -> out.emit(Ops.MONITOR_ENTER, 0, stack.pop(), 0);
            case Bytecodes.MONITOREXIT -> out.emit(Ops.MONITOR_EXIT, 0, stack.pop(), 0);
            default -> throw new VmFault("Cannot decode opcode " + opcode + " in " + method);
        }
    }
}
