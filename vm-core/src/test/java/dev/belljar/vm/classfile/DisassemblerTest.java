package dev.belljar.vm.classfile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class DisassemblerTest {
    @Test
    void listsEachFormOfOperand() {
        String listing = Disassembler.disassemble(classWith(code -> {
            Label start = new Label();
            Label end = new Label();
            code.visitTryCatchBlock(start, end, end, "java/lang/Error");
            code.visitLabel(start);
            code.visitIntInsn(Opcodes.SIPUSH, -300);
            code.visitVarInsn(Opcodes.ISTORE, 4);
            code.visitIincInsn(300, -1);
            code.visitLdcInsn(2.5);
            code.visitLdcInsn(new Handle(Opcodes.H_GETSTATIC, "T", "f", "J", false));
            code.visitIntInsn(Opcodes.NEWARRAY, Opcodes.T_CHAR);
            code.visitMultiANewArrayInsn("[[I", 2);
            code.visitMethodInsn(Opcodes.INVOKEINTERFACE, "java/util/List", "size", "()I", true);
            code.visitLookupSwitchInsn(end, new int[] {7}, new Label[] {start});
            code.visitJumpInsn(Opcodes.GOTO, start);
            code.visitLabel(end);
            code.visitInsn(Opcodes.RETURN);
        }));
        assertThat(listing).isEqualTo("""
                public class T extends java/lang/Object implements java/io/Serializable
                  version 69.0
                  static f:J = 1L

                static m()V
                  stack 2, locals 301
                      0: sipush          -300
                      3: istore          4
                      5: wide iinc       300, -1
                     11: ldc2_w          2.5
                     14: ldc             getStatic T.f:J
                     16: newarray        char
                     18: multianewarray  [[I, 2
                     22: invokeinterface java/util/List.size()I
                     27: lookupswitch    7 -> 0, default -> 47
                     44: goto            0
                     47: return
                  catch java/lang/Error from 0 to 47 at 47
                """);
    }

    @Test
    void textFromTheFileCannotControlTheTerminal() {
        assertThat(Disassembler.disassemble(classWith(code -> code.visitLdcInsn("\u001b[2J\"\n"))))
                .contains("\"\\u001b[2J\\\"\\u000a\"");
    }

    @Test
    void aBadInstructionEndsTheMethod() {
        ClassFile file = classWith(code -> {
            code.visitInsn(0xFE);
            code.visitInsn(Opcodes.RETURN);
        });
        assertThat(Disassembler.disassemble(file, file.methods().getFirst())).endsWith("0: <bad instruction 0xfe>\n");
    }

    private static ClassFile classWith(Consumer<MethodVisitor> instructions) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(69, Opcodes.ACC_PUBLIC, "T", null, "java/lang/Object", new String[] {"java/io/Serializable"});
        writer.visitField(Opcodes.ACC_STATIC, "f", "J", null, 1L);
        MethodVisitor code = writer.visitMethod(Opcodes.ACC_STATIC, "m", "()V", null, null);
        instructions.accept(code);
        code.visitMaxs(2, 301);
        return ClassFile.parse(writer.toByteArray(), false, false);
    }
}
