package dev.belljar.vm.verifier;

import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.classfile.ClassFile;
import dev.belljar.vm.classfile.CodeAttribute;
import dev.belljar.vm.classfile.ConstantPool;
import dev.belljar.vm.classfile.MethodInfo;
import java.util.List;

/** The effects of the instructions that name a field or a method, constructor calls among them. */
final class MemberEffects {
    private final ClassFile file;
    private final ConstantPool pool;
    private final TypeTable types;
    private final Subtyping subtyping;
    private final Frame frame;
    private final Budget budget;
    private final ProtectedAccess protectedAccess;

    /** Whether the method being verified is a constructor. */
    boolean inConstructor;

    MemberEffects(ClassFile file, TypeTable types, Subtyping subtyping, Frame frame, Budget budget) {
        this.file = file;
        this.pool = file.pool();
        this.types = types;
        this.subtyping = subtyping;
        this.frame = frame;
        this.budget = budget;
        this.protectedAccess = new ProtectedAccess(pool, types, subtyping, budget);
    }

    void accessField(int opcode, int index) {
        int type = types.ofFieldDescriptor(pool.memberDescriptorIndex(index));
        boolean writes = opcode == Bytecodes.PUTSTATIC || opcode == Bytecodes.PUTFIELD;
        if (writes) {
            frame.pop(type);
        }
        if (opcode == Bytecodes.GETFIELD || opcode == Bytecodes.PUTFIELD) {
            popFieldHolder(index, writes);
        }
        if (!writes) {
            frame.push(type);
        }
    }

    private void popFieldHolder(int index, boolean writes) {
        int owner = ownerOf(index);
        if (Types.isArray(owner) && !subtyping.inferring) {
            throw new Violation("Expecting reference to class at constant pool index " + index);
        }
        int holder = frame.pop();
        // A constructor may set its class's own fields before it calls another constructor.
        if (holder == Types.UNINITIALIZED_THIS
                && writes
                && owner == types.current
                && protectedAccess.declaration(file, index) != null) {
            return;
        }
        if (!subtyping.isAssignable(holder, owner)) {
            throw types.mismatch(Frame.BAD_OPERAND, holder, owner);
        }
        protectedAccess.check(index, owner, holder);
    }

    void call(int opcode, int index, CodeAttribute code) {
        int[] signature = types.signature(pool.memberDescriptorIndex(index));
        int result = signature[signature.length - 1];
        for (int i = signature.length - 2; i >= 0; i--) {
            frame.pop(signature[i]);
        }
        if (opcode == Bytecodes.INVOKEVIRTUAL) {
            int owner = ownerOf(index);
            protectedAccess.check(index, owner, frame.pop(owner));
        } else if (opcode == Bytecodes.INVOKEINTERFACE) {
            frame.pop(ownerOf(index));
        } else if (opcode == Bytecodes.INVOKESPECIAL) {
            if (!pool.memberName(index).equals(MethodInfo.CONSTRUCTOR)) {
                frame.pop(types.current);
            } else if (result == Types.VOID) {
                construct(index, code);
            } else {
                throw new Violation("Return type must be void in <init> method");
            }
        }
        frame.push(result);
    }

    private void construct(int index, CodeAttribute code) {
        int owner = ownerOf(index);
        int receiver = frame.pop();
        if (receiver == Types.UNINITIALIZED_THIS) {
            if (owner != types.current && !types.nameOf(owner).equals(file.superName())) {
                throw types.mismatch("Bad <init> method call", owner, types.current);
            }
            frame.replace(receiver, types.current);
            frame.thisUninitialized = false;
        } else if (Types.isNewObject(receiver)) {
            int created = types.ofClassEntry(code.u2(Types.payload(receiver) + 1));
            if (created != owner) {
                throw types.mismatch("Call to wrong <init> method", owner, created);
            }
            protectedAccess.check(index, owner, created);
            frame.replace(receiver, created);
        } else {
            throw types.mismatch("Bad operand type when invoking <init>", receiver, "an uninitialized object");
        }
    }

    boolean isDirectSuperinterface(int type) {
        List<String> names = file.interfaceNames();
        budget.spend(names.size());
        return names.contains(types.nameOf(type));
    }

    private int ownerOf(int memberIndex) {
        return types.ofClassEntry(pool.memberClassIndex(memberIndex));
    }
}
