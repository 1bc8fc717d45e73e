package dev.belljar.vm.linking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.api.Belljar;
import dev.belljar.vm.loading.TestVms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Hierarchies with 2^48 paths through them, so a search that tries each path never ends. */
final class DeepHierarchiesTest {
    private static final int LEVELS = 48;
    private static final String OBJECT = "java/lang/Object";
    private static final int INTERFACE = Opcodes.ACC_INTERFACE | Opcodes.ACC_ABSTRACT;

    @Test
    void initializesAndFindsFieldsThroughStackedDiamonds(@TempDir Path classes) throws IOException {
        write(classes, "I0", start(INTERFACE, "I0", OBJECT));
        for (int i = 1; i <= LEVELS; i++) {
            write(classes, "A" + i, start(INTERFACE, "A" + i, OBJECT, "I" + (i - 1)));
            write(classes, "B" + i, start(INTERFACE, "B" + i, OBJECT, "I" + (i - 1)));
            write(classes, "I" + i, start(INTERFACE, "I" + i, OBJECT, "A" + i, "B" + i));
        }
        ClassWriter base = start(0, "Base", OBJECT);
        base.visitField(Opcodes.ACC_STATIC, "inherited", "I", null, 7);
        write(classes, "Base", base);
        ClassWriter leaf = start(0, "Leaf", "Base", "I" + LEVELS);
        MethodVisitor read = leaf.visitMethod(Opcodes.ACC_STATIC, "read", "()I", null, null);
        read.visitFieldInsn(Opcodes.GETSTATIC, "Leaf", "inherited", "I");
        end(read, Opcodes.IRETURN);
        write(classes, "Leaf", leaf);

        try (Belljar vm = TestVms.on(classes)) {
            assertThat(vm.call("Leaf", "read").value()).isEqualTo(7);
        }
    }

    @Test
    void aPackagePrivateMethodIsOverriddenOnlyThroughAWiderOneOfItsPackage(@TempDir Path classes) throws IOException {
        writeWithLevel(classes, "a/Base", OBJECT, 0, 0);
        writeWithLevel(classes, "a/Wide", "a/Base", Opcodes.ACC_PUBLIC, 0);
        for (int i = 1; i <= LEVELS; i++) {
            writeWithLevel(classes, "b/Apart" + i, i == 1 ? "a/Base" : "b/Apart" + (i - 1), Opcodes.ACC_PUBLIC, i);
            writeWithLevel(classes, "b/Joined" + i, i == 1 ? "a/Wide" : "b/Joined" + (i - 1), Opcodes.ACC_PUBLIC, i);
        }
        ClassWriter caller = start(0, "a/Caller", OBJECT);
        for (String chain : List.of("Apart", "Joined")) {
            MethodVisitor call = caller.visitMethod(Opcodes.ACC_STATIC, chain, "()I", null, null);
            call.visitTypeInsn(Opcodes.NEW, "b/" + chain + LEVELS);
            call.visitInsn(Opcodes.DUP);
            call.visitMethodInsn(Opcodes.INVOKESPECIAL, "b/" + chain + LEVELS, "<init>", "()V", false);
            call.visitMethodInsn(Opcodes.INVOKEVIRTUAL, "a/Base", "level", "()I", false);
            end(call, Opcodes.IRETURN);
        }
        write(classes, "a/Caller", caller);

        try (Belljar vm = TestVms.on(classes)) {
            assertThat(vm.call("a.Caller", "Apart").value()).isEqualTo(0);
            assertThat(vm.call("a.Caller", "Joined").value()).isEqualTo(LEVELS);
        }
    }

    private static void writeWithLevel(Path classes, String name, String superName, int access, int level)
            throws IOException {
        ClassWriter writer = start(0, name, superName);
        MethodVisitor constructor = writer.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
        constructor.visitVarInsn(Opcodes.ALOAD, 0);
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, superName, "<init>", "()V", false);
        end(constructor, Opcodes.RETURN);
        MethodVisitor method = writer.visitMethod(access, "level", "()I", null, null);
        method.visitLdcInsn(level);
        end(method, Opcodes.IRETURN);
        write(classes, name, writer);
    }

    private static ClassWriter start(int access, String name, String superName, String... interfaces) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | access, name, null, superName, interfaces);
        return writer;
    }

    private static void end(MethodVisitor method, int returnOpcode) {
        method.visitInsn(returnOpcode);
        method.visitMaxs(0, 0);
    }

    private static void write(Path classes, String name, ClassWriter writer) throws IOException {
        Path file = classes.resolve(name + ".class");
        Files.createDirectories(file.getParent());
        Files.write(file, writer.toByteArray());
    }
}
