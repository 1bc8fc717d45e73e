package dev.belljar.vm.classfile;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Words the message of a NullPointerException that the VM threw, exactly as HotSpot does (JEP 358). */
public final class NullPointerMessage {
    /** How many links of a chain such as {@code a.b[0].c} are spelled out. */
    private static final int MAX_LINKS = 5;

    /** Indexes nest without using up links, so crafted code needs a second limit. */
    private static final int MAX_TERMS = 200;

    private static final List<String> ARRAY_KINDS =
            List.of("int", "long", "float", "double", "object", "byte/boolean", "char", "short");

    private final ConstantPool pool;
    private final MethodInfo method;
    private final CodeAttribute code;
    private final OperandOrigins origins;
    private int terms;

    private NullPointerMessage(ConstantPool pool, MethodInfo method, CodeAttribute code, int bci) {
        this.pool = pool;
        this.method = method;
        this.code = code;
        this.origins = new OperandOrigins(pool, code, bci);
    }

    /**
     * The message for an exception whose top frame is at this instruction of a verified method. It is null if the
     * instruction cannot meet a null, as when the program constructed the exception itself.
     */
    public static @Nullable String describe(ClassFile file, MethodInfo method, int bci) {
        CodeAttribute code = method.code();
        if (code == null || bci < 0 || bci >= code.length()) {
            return null;
        }
        String action = failedAction(file.pool(), code, bci);
        return action == null ? null : action + new NullPointerMessage(file.pool(), method, code, bci).cause(bci);
    }

    private static @Nullable String failedAction(ConstantPool pool, CodeAttribute code, int bci) {
        int opcode = code.u1(bci);
        if (opcode >= Bytecodes.IALOAD && opcode <= Bytecodes.SALOAD) {
            return "Cannot load from " + ARRAY_KINDS.get(opcode - Bytecodes.IALOAD) + " array";
        }
        if (opcode >= Bytecodes.IASTORE && opcode <= Bytecodes.SASTORE) {
            return "Cannot store to " + ARRAY_KINDS.get(opcode - Bytecodes.IASTORE) + " array";
        }
        return switch (opcode) {
            case Bytecodes.ARRAYLENGTH -> "Cannot read the array length";
            case Bytecodes.ATHROW -> "Cannot throw exception";
            case Bytecodes.MONITORENTER -> "Cannot enter synchronized block";
            case Bytecodes.MONITOREXIT -> "Cannot exit synchronized block";
            case Bytecodes.GETFIELD -> "Cannot read field \"" + pool.memberName(code.poolIndex(bci)) + "\"";
            case Bytecodes.PUTFIELD -> "Cannot assign field \"" + pool.memberName(code.poolIndex(bci)) + "\"";
            case Bytecodes.INVOKEVIRTUAL, Bytecodes.INVOKESPECIAL, Bytecodes.INVOKEINTERFACE ->
                pool.memberName(code.poolIndex(bci)).equals(MethodInfo.CONSTRUCTOR)
                        ? null
                        : "Cannot invoke \"" + methodName(pool, code.poolIndex(bci)) + "\"";
            default -> null;
        };
    }

    private String cause(int bci) {
        int slot = origins.poppedSlots(bci) - 1;
        String culprit = expression(bci, slot, MAX_LINKS);
        if (culprit == null) {
            return "";
        }
        boolean returned = isCall(code.u1(origins.originOf(bci, slot)));
        return (returned ? " because the return value of \"" : " because \"") + culprit + "\" is null";
    }

    /** The source text for a stack slot before an instruction, or null if it has none that is simple. */
    private @Nullable String expression(int userBci, int slotsFromTop, int links) {
        int bci = origins.originOf(userBci, slotsFromTop);
        if (links == 0 || bci == OperandOrigins.UNKNOWN || ++terms > MAX_TERMS) {
            return null;
        }
        int opcode = code.opcode(bci);
        if (Bytecodes.isLocalLoad(opcode)) {
            return variableName(bci, !origins.mayBeWritten(userBci, code.localIndex(bci)));
        }
        if (opcode >= Bytecodes.ICONST_M1 && opcode <= Bytecodes.ICONST_5) {
            return Integer.toString(opcode - Bytecodes.ICONST_0);
        }
        return switch (opcode) {
            case Bytecodes.ACONST_NULL -> "null";
            case Bytecodes.BIPUSH -> Integer.toString(code.s1(bci + 1));
            case Bytecodes.SIPUSH -> Integer.toString(code.u2(bci + 1));
            case Bytecodes.IALOAD, Bytecodes.AALOAD -> {
                String array = expression(bci, 1, links - 1);
                String index = expression(bci, 0, links);
                yield (array == null ? "<array>" : array) + "[" + (index == null ? "..." : index) + "]";
            }
            case Bytecodes.GETSTATIC -> memberName(pool, code.poolIndex(bci));
            case Bytecodes.GETFIELD -> {
                String holder = expression(bci, 0, links - 1);
                yield (holder == null ? "" : holder + ".") + pool.memberName(code.poolIndex(bci));
            }
            default -> isCall(opcode) ? methodName(pool, code.poolIndex(bci)) : null;
        };
    }

    private static boolean isCall(int opcode) {
        return opcode >= Bytecodes.INVOKEVIRTUAL && opcode <= Bytecodes.INVOKEINTERFACE;
    }

    private String variableName(int loadBci, boolean holdsArgument) {
        int slot = code.localIndex(loadBci);
        for (LocalVariable variable : code.localVariables()) {
            if (variable.slot() == slot && loadBci >= variable.startBci() && loadBci < variable.endBci()) {
                return variable.name();
            }
        }
        if (!holdsArgument) {
            return "<local" + slot + ">";
        }
        int end = method.isStatic() ? 0 : 1;
        if (slot < end) {
            return "this";
        }
        String kinds = Descriptors.parameterKinds(method.descriptor());
        for (int i = 0; i < kinds.length(); i++) {
            end += Descriptors.slotsOf(kinds.charAt(i));
            if (slot < end) {
                return "<parameter" + (i + 1) + ">";
            }
        }
        return "<local" + slot + ">";
    }

    private static String memberName(ConstantPool pool, int index) {
        String owner = pool.className(pool.memberClassIndex(index)).replace('/', '.');
        boolean wellKnown = owner.equals("java.lang.Object") || owner.equals("java.lang.String");
        return (wellKnown ? withoutPackage(owner) : owner) + "." + pool.memberName(index);
    }

    private static String methodName(ConstantPool pool, int index) {
        StringBuilder text = new StringBuilder(memberName(pool, index)).append('(');
        String separator = "";
        for (String type : Descriptors.parameterTypes(pool.memberDescriptor(index))) {
            // HotSpot matches only the start of a parameter's name, so it shortens StringBuilder too.
            String name = Descriptors.sourceName(type);
            boolean wellKnown = name.startsWith("java.lang.Object") || name.startsWith("java.lang.String");
            text.append(separator).append(wellKnown ? withoutPackage(name) : name);
            separator = ", ";
        }
        return text.append(')').toString();
    }

    private static String withoutPackage(String nameInJavaLang) {
        return nameInJavaLang.substring("java.lang.".length());
    }
}
