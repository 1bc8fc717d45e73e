package dev.belljar.vm.verifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belljar.vm.classfile.ClassFile;
import dev.belljar.vm.classfile.ClassFileException;
import dev.belljar.vm.verifier.TypeHierarchy.LoadedClass;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class VerifierTest {
    private static final ClassLibrary LIBRARY = new ClassLibrary(VerifierTest.class.getClassLoader());

    @ParameterizedTest
    @MethodSource("dev.belljar.vm.verifier.Probe#all")
    void agreesWithTheHost(Probe probe) {
        assertThat(agreedVerdict(probe.assemble(49)).isAccepted())
                .as("inference")
                .isEqualTo(probe.passesInference());
        assertThat(agreedVerdict(probe.assemble(69)).isAccepted())
                .as("checking")
                .isEqualTo(probe.passesChecking());
        agreedVerdict(probe.assemble(50));
    }

    private static Verdict agreedVerdict(byte[] bytes) {
        Verdict host = HostJudge.judge(bytes);
        Verdict ours = LIBRARY.judge(bytes);
        assertThat(ours.error())
                .as("version %d: %s, on the host %s", bytes[7], ours, host)
                .isEqualTo(host.error());
        return ours;
    }

    @Test
    void aMessageNamesTheMethodTheOffsetAndTheTypes() {
        assertThat(LIBRARY.judge(Assembler.assemble(69, "m(F)I", "iconst_0, fload 0, iadd, ireturn"))
                        .message())
                .isEqualTo("""
                        Bad type on operand stack
                        Exception Details:
                          Location:
                            T.m(F)I @2: iadd
                          Reason:
                            Type float is not assignable to integer""");
    }

    @Test
    void aHiddenClassIsNotTheClassThatItsNameLoads() {
        ClassFile file = ClassFile.parse(
                Assembler.assemble(69, "m()LT;", "new T, dup, invokespecial T <init> ()V, areturn"), false, false);
        LoadedClass namesake = LIBRARY.define(file, this);
        TypeHierarchy hierarchy = name -> name.equals("T") ? namesake : LIBRARY.load(name);

        Verifier.verify(file, hierarchy);
        assertThatThrownBy(() -> Verifier.verifyHidden(LIBRARY.define(file, this), hierarchy))
                .isInstanceOf(ClassFileException.class)
                .hasMessageContaining("is not assignable to 'T'");
    }

    @Test
    void mergingNeverYieldsANameThatMeansAnotherClassHere() {
        String statements = "aload 0, dup, ifnull a, pop, aload 1, a:, areturn";
        byte[] bytes = Assembler.assemble(49, "m(Ljava/lang/Integer;Ljava/lang/Long;)Ljava/lang/Number;", statements);
        LoadedClass otherNumber =
                LIBRARY.define(LIBRARY.load("java/lang/Number").classFile(), this);
        ClassFile file = ClassFile.parse(bytes, false, false);
        LoadedClass self = LIBRARY.define(file, this);

        assertThat(LIBRARY.judge(bytes).isAccepted()).isTrue();
        assertThatThrownBy(() -> Verifier.verify(file, name -> switch (name) {
                    case "T" -> self;
                    case "java/lang/Number" -> otherNumber;
                    default -> LIBRARY.load(name);
                }))
                .hasMessageContaining("is not assignable to 'java/lang/Number'");
    }

    @Test
    void declaredLimitsAloneCostNothing() {
        assertThat(LIBRARY.judge(manyBlocks(0)).isAccepted()).isTrue();
    }

    @Test
    void framesThatWouldFillTheHeapAreRefused() {
        assertThat(LIBRARY.judge(manyBlocks(65_000)).message()).startsWith("Too complex to verify");
    }

    private static byte[] manyBlocks(int highestLocal) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(49, 0, "T", null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(Opcodes.ACC_STATIC, "m", "()V", null, null);
        code.visitInsn(Opcodes.ICONST_0);
        code.visitVarInsn(Opcodes.ISTORE, highestLocal);
        for (int i = 0; i < 20_000; i++) {
            Label next = new Label();
            code.visitJumpInsn(Opcodes.GOTO, next);
            code.visitLabel(next);
        }
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(65_535, 65_535);
        return writer.toByteArray();
    }
}
