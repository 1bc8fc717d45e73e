package dev.belljar.vm.classfile;

import java.lang.invoke.MethodHandleInfo;
import java.lang.reflect.Modifier;
import java.util.HexFormat;
import java.util.List;

/**
 * Lists a class's members and bytecode as text. The file must have passed the format checks but need not verify: a bad
 * instruction is marked as such. Control characters from the file are escaped, so the text is safe on a terminal.
 */
public final class Disassembler {
    private static final int BCI_WIDTH = 7;
    private static final int MNEMONIC_WIDTH = 16;

    private final ConstantPool pool;
    private final StringBuilder out = new StringBuilder();

    private Disassembler(ConstantPool pool) {
        this.pool = pool;
    }

    /** The class's header, its fields, and each method with its code. */
    public static String disassemble(ClassFile file) {
        Disassembler listing = new Disassembler(file.pool());
        listing.printHeader(file);
        for (FieldInfo field : file.fields()) {
            listing.printField(field);
        }
        for (MethodInfo method : file.methods()) {
            listing.line("");
            listing.printMethod(method);
        }
        return listing.out.toString();
    }

    public static String disassemble(ClassFile file, MethodInfo method) {
        Disassembler listing = new Disassembler(file.pool());
        listing.printMethod(method);
        return listing.out.toString();
    }

    private void printHeader(ClassFile file) {
        int flags = file.accessFlags() & (file.isInterface() ? AccessFlags.PUBLIC : Modifier.classModifiers());
        List<String> interfaces = file.interfaceNames();
        line(modifiers(flags)
                + (file.isInterface() ? "interface " : "class ")
                + file.name()
                + (file.superName() == null ? "" : " extends " + file.superName())
                + (interfaces.isEmpty() ? "" : " implements " + String.join(", ", interfaces)));
        line("  version " + file.majorVersion() + "." + file.minorVersion()
                + (file.sourceFile() == null ? "" : ", compiled from " + file.sourceFile()));
    }

    private void printField(FieldInfo field) {
        int value = field.constantValueIndex();
        line("  " + modifiers(field.accessFlags()) + field.name() + ":" + field.descriptor()
                + (value == 0 ? "" : " = " + constant(value)));
    }

    private void printMethod(MethodInfo method) {
        line(modifiers(method.accessFlags() & Modifier.methodModifiers()) + method.name() + method.descriptor());
        CodeAttribute code = method.code();
        if (code == null) {
            return;
        }
        line("  stack " + code.maxStack() + ", locals " + code.maxLocals());
        for (int bci = 0; bci != CodeAttribute.MALFORMED && bci < code.length(); bci = code.nextBci(bci)) {
            String label = Integer.toString(bci);
            line(" ".repeat(BCI_WIDTH - label.length()) + label + ": " + instruction(code, bci));
        }
        for (ExceptionHandler handler : code.handlers()) {
            line("  catch " + (handler.catchTypeIndex() == 0 ? "any" : constant(handler.catchTypeIndex())) + " from "
                    + handler.startBci() + " to " + handler.endBci() + " at " + handler.handlerBci());
        }
    }

    private String instruction(CodeAttribute code, int bci) {
        if (code.nextBci(bci) == CodeAttribute.MALFORMED) {
            return "<bad instruction 0x" + HexFormat.of().toHexDigits((byte) code.u1(bci)) + ">";
        }
        String name = (code.u1(bci) == Bytecodes.WIDE ? "wide " : "") + Bytecodes.name(code.opcode(bci));
        String operands = operands(code, bci);
        return operands.isEmpty() ? name : name + " ".repeat(MNEMONIC_WIDTH - name.length()) + operands;
    }

    private String operands(CodeAttribute code, int bci) {
        int opcode = code.opcode(bci);
        if (Bytecodes.length(opcode) == 1) {
            return "";
        }
        if (Bytecodes.isBranch(opcode)) {
            return Integer.toString(code.branchTarget(bci));
        }
        if (Bytecodes.isLocalLoad(opcode) || Bytecodes.isLocalStore(opcode) || opcode == Bytecodes.RET) {
            return Integer.toString(code.localIndex(bci));
        }
        return switch (opcode) {
            case Bytecodes.BIPUSH -> Integer.toString(code.s1(bci + 1));
            case Bytecodes.SIPUSH -> Integer.toString(code.s2(bci + 1));
            case Bytecodes.IINC ->
                code.localIndex(bci) + ", " + (code.u1(bci) == Bytecodes.WIDE ? code.s2(bci + 4) : code.s1(bci + 2));
            case Bytecodes.TABLESWITCH, Bytecodes.LOOKUPSWITCH -> switchCases(code, bci);
            case Bytecodes.NEWARRAY -> {
                char element = Bytecodes.newArrayElement(code.u1(bci + 1));
                yield element == 0 ? "<bad type>" : Descriptors.sourceName(String.valueOf(element));
            }
            case Bytecodes.MULTIANEWARRAY -> constant(code.poolIndex(bci)) + ", " + code.u1(bci + 3);
            default -> constant(code.poolIndex(bci));
        };
    }

    private static String switchCases(CodeAttribute code, int bci) {
        int[] targets = code.jumpTargets(bci);
        StringBuilder cases = new StringBuilder();
        for (int i = 1; i < targets.length; i++) {
            cases.append(code.switchKey(bci, i - 1))
                    .append(" -> ")
                    .append(targets[i])
                    .append(", ");
        }
        return cases.append("default -> ").append(targets[0]).toString();
    }

    private String constant(int index) {
        return switch (pool.tag(index)) {
            case ConstantPool.INTEGER -> Integer.toString(pool.intBits(index));
            case ConstantPool.FLOAT -> Float.intBitsToFloat(pool.intBits(index)) + "f";
            case ConstantPool.LONG -> pool.longBits(index) + "L";
            case ConstantPool.DOUBLE -> Double.toString(Double.longBitsToDouble(pool.longBits(index)));
            case ConstantPool.CLASS -> pool.className(index);
            case ConstantPool.STRING ->
                "\"" + pool.string(index).replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
            case ConstantPool.FIELD_REF, ConstantPool.METHOD_REF, ConstantPool.INTERFACE_METHOD_REF ->
                pool.className(pool.memberClassIndex(index)) + "." + nameAndType(index);
            case ConstantPool.METHOD_HANDLE ->
                MethodHandleInfo.referenceKindToString(pool.methodHandleKind(index)) + " "
                        + constant(pool.methodHandleMemberIndex(index));
            case ConstantPool.METHOD_TYPE -> pool.methodTypeDescriptor(index);
            case ConstantPool.DYNAMIC, ConstantPool.INVOKE_DYNAMIC ->
                nameAndType(index) + ", bootstrap " + pool.bootstrapIndex(index);
            default -> "<bad constant " + index + ">";
        };
    }

    private String nameAndType(int index) {
        String descriptor = pool.memberDescriptor(index);
        return pool.memberName(index) + (descriptor.startsWith("(") ? "" : ":") + descriptor;
    }

    private static String modifiers(int flags) {
        String words = Modifier.toString(flags);
        return words.isEmpty() ? "" : words + " ";
    }

    private void line(String text) {
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (Character.isISOControl(next) || Character.getType(next) == Character.FORMAT) {
                out.append("\\u").append(HexFormat.of().toHexDigits(next));
            } else {
                out.append(next);
            }
        }
        out.append('\n');
    }
}
