package dev.belljar.vm.verifier;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.util.Printer;

/**
 * Builds a class {@code T} with one method from statements separated by commas: an instruction with its operands, a
 * label ({@code a:}), {@code try from to handler [class]}, or {@code frame locals | stack}.
 */
public final class Assembler {
    static final int MAX_STACK = 6;
    static final int MAX_LOCALS = 6;

    private static final List<String> MNEMONICS = Arrays.asList(Printer.OPCODES);

    private final MethodVisitor code;
    private final Map<String, Label> labels = new HashMap<>();

    private Assembler(MethodVisitor code) {
        this.code = code;
    }

    /** The class extends {@code AbstractList} and has the field {@code int own}. Only a constructor is not static. */
    public static byte[] assemble(int version, String nameAndDescriptor, String statements) {
        ClassWriter writer = new ClassWriter(0);
        String[] interfaces = {"java/util/RandomAccess"};
        writer.visit(version, Opcodes.ACC_PUBLIC, "T", null, "java/util/AbstractList", interfaces);
        writer.visitField(0, "own", "I", null, null);
        int parameters = nameAndDescriptor.indexOf('(');
        String name = nameAndDescriptor.substring(0, parameters);
        int access = name.equals("<init>") ? 0 : Opcodes.ACC_STATIC;
        MethodVisitor code = writer.visitMethod(access, name, nameAndDescriptor.substring(parameters), null, null);
        Assembler assembler = new Assembler(code);
        for (String statement : statements.split(",")) {
            assembler.emit(statement.strip().split("\\s+"));
        }
        code.visitMaxs(MAX_STACK, MAX_LOCALS);
        return writer.toByteArray();
    }

    private void emit(String[] words) {
        String head = words[0];
        if (head.isEmpty()) {
            return;
        }
        if (head.endsWith(":")) {
            code.visitLabel(label(head.substring(0, head.length() - 1)));
        } else if (head.equals("try")) {
            code.visitTryCatchBlock(
                    label(words[1]), label(words[2]), label(words[3]), words.length > 4 ? words[4] : null);
        } else if (head.equals("frame")) {
            int bar = Arrays.asList(words).indexOf("|");
            Object[] locals = frameTypes(words, 1, bar);
            Object[] stack = frameTypes(words, bar + 1, words.length);
            code.visitFrame(Opcodes.F_FULL, locals.length, locals, stack.length, stack);
        } else {
            emitInstruction(MNEMONICS.indexOf(head.toUpperCase(Locale.ROOT)), words);
        }
    }

    private void emitInstruction(int opcode, String[] words) {
        if (opcode < 0) {
            throw new IllegalArgumentException("Unknown instruction " + words[0]);
        } else if (words.length == 1) {
            code.visitInsn(opcode);
        } else if ((opcode >= Opcodes.IFEQ && opcode <= Opcodes.JSR) || opcode >= Opcodes.IFNULL) {
            code.visitJumpInsn(opcode, label(words[1]));
        } else if (opcode >= Opcodes.GETSTATIC && opcode <= Opcodes.PUTFIELD) {
            code.visitFieldInsn(opcode, words[1], words[2], words[3]);
        } else if (opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEINTERFACE) {
            code.visitMethodInsn(
                    opcode, words[1], words[2], words[3], opcode == Opcodes.INVOKEINTERFACE || words.length > 4);
        } else if (opcode == Opcodes.NEWARRAY) {
            code.visitIntInsn(opcode, Integer.parseInt(words[1]));
        } else if (opcode == Opcodes.MULTIANEWARRAY) {
            code.visitMultiANewArrayInsn(words[1], Integer.parseInt(words[2]));
        } else if (opcode >= Opcodes.NEW) {
            code.visitTypeInsn(opcode, words[1]);
        } else if (opcode == Opcodes.IINC) {
            code.visitIincInsn(Integer.parseInt(words[1]), 1);
        } else if (opcode == Opcodes.LDC) {
            code.visitLdcInsn(words[1]);
        } else {
            code.visitVarInsn(opcode, Integer.parseInt(words[1]));
        }
    }

    private Object[] frameTypes(String[] words, int from, int to) {
        List<Object> types = new ArrayList<>();
        for (String word : Arrays.copyOfRange(words, from, to)) {
            types.add(
                    switch (word) {
                        case "top" -> Opcodes.TOP;
                        case "int" -> Opcodes.INTEGER;
                        case "long" -> Opcodes.LONG;
                        case "null" -> Opcodes.NULL;
                        case "this" -> Opcodes.UNINITIALIZED_THIS;
                        default -> word.startsWith("@") ? label(word.substring(1)) : word;
                    });
        }
        return types.toArray();
    }

    private Label label(String name) {
        return labels.computeIfAbsent(name, unused -> new Label());
    }
}
