package dev.belljar.vm.verifier;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Rewrites a class for an old version of the format. The result verifies but is not meant to run. */
final class OldClasses extends ClassVisitor {
    private final int version;
    private boolean isInterface;

    private OldClasses(ClassVisitor next, int version) {
        super(Opcodes.ASM9, next);
        this.version = version;
    }

    static byte[] rewrite(byte[] bytes, int version) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(bytes)
                .accept(new OldClasses(writer, version), version < Opcodes.V1_6 ? ClassReader.SKIP_FRAMES : 0);
        return writer.toByteArray();
    }

    @Override
    public void visit(int unused, int access, String name, String signature, String superName, String[] interfaces) {
        isInterface = (access & Opcodes.ACC_INTERFACE) != 0;
        super.visit(version, access, name, signature, superName, interfaces);
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] exceptions) {
        if (isInterface && (access & Opcodes.ACC_ABSTRACT) == 0) {
            return null;
        }
        return new MethodVisitor(api, super.visitMethod(access, name, type, signature, exceptions)) {
            @Override
            public void visitInvokeDynamicInsn(String site, String descriptor, Handle bootstrap, Object... arguments) {
                super.visitMethodInsn(Opcodes.INVOKESTATIC, bootstrap.getOwner(), site, descriptor, false);
            }

            @Override
            public void visitMethodInsn(int opcode, String owner, String callee, String descriptor, boolean itf) {
                int oldOpcode = itf && opcode == Opcodes.INVOKESPECIAL ? Opcodes.INVOKEINTERFACE : opcode;
                super.visitMethodInsn(oldOpcode, owner, callee, descriptor, oldOpcode == Opcodes.INVOKEINTERFACE);
            }
        };
    }
}
