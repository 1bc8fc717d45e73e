package dev.belljar.vm.classfile;

import java.lang.invoke.MethodHandleInfo;

/**
 * Checks a constant pool (JVMS 4.4), and the references into it from the rest of the file. Each text is matched against
 * each grammar at most once, however many entries share it. One thread uses it.
 */
final class PoolFormat {
    private static final int CLASS_NAME = 1;
    private static final int FIELD_NAME = 2;
    private static final int METHOD_NAME = 4;
    private static final int FIELD_DESCRIPTOR = 8;

    final ConstantPool pool;
    final String className;

    private final NameSyntax syntax;
    private final byte[] grammarsMatched;

    /** For a text known to be a method descriptor, one more than the slots of its parameters. */
    private final int[] slotsPlusOne;

    private int bootstrapMethodsNeeded;
    private int moduleTag;

    PoolFormat(ConstantPool pool) {
        this.pool = pool;
        this.className = pool.claimedClassName();
        this.syntax = new NameSyntax(pool.bytes, pool.majorVersion < Versions.JAVA_5);
        this.grammarsMatched = new byte[pool.size()];
        this.slotsPlusOne = new int[pool.size()];
    }

    void checkEntries() {
        if (pool.size() == 0) {
            throw malformed("Illegal constant pool size 0");
        }
        for (int index = 1; index < pool.size(); index++) {
            checkEntry(index, pool.tag(index));
        }
    }

    /** A module descriptor is refused for its flag, so its constants are held against a file only after that check. */
    void refuseModuleConstants() {
        if (moduleTag != 0) {
            throw malformed("Unknown constant tag " + moduleTag);
        }
    }

    int bootstrapMethodsNeeded() {
        return bootstrapMethodsNeeded;
    }

    private void checkEntry(int index, int tag) {
        switch (tag) {
            case ConstantPool.UTF8 -> {
                boolean overlongAllowed = pool.majorVersion < Versions.JAVA_1_4;
                if (!ModifiedUtf8.isValid(pool.bytes, pool.textOffset(index), pool.first(index), overlongAllowed)) {
                    throw malformed("Illegal UTF8 string in constant pool");
                }
            }
            case ConstantPool.LONG, ConstantPool.DOUBLE -> {
                if (index + 1 == pool.size()) {
                    throw malformed("Invalid constant pool entry " + index);
                }
            }
            case ConstantPool.CLASS -> checkText(pool.first(index), CLASS_NAME);
            case ConstantPool.STRING -> expect(pool.first(index), ConstantPool.UTF8);
            case ConstantPool.NAME_AND_TYPE -> checkNameAndType(index);
            case ConstantPool.FIELD_REF, ConstantPool.METHOD_REF, ConstantPool.INTERFACE_METHOD_REF -> {
                expect(pool.first(index), ConstantPool.CLASS);
                checkMember(index, tag);
            }
            case ConstantPool.METHOD_HANDLE -> {
                requireVersion(tag, Versions.JAVA_7);
                checkMethodHandle(index);
            }
            case ConstantPool.METHOD_TYPE -> {
                requireVersion(tag, Versions.JAVA_7);
                checkMethodDescriptor(0, pool.first(index));
            }
            case ConstantPool.DYNAMIC, ConstantPool.INVOKE_DYNAMIC -> {
                requireVersion(tag, tag == ConstantPool.DYNAMIC ? Versions.JAVA_11 : Versions.JAVA_7);
                bootstrapMethodsNeeded = Math.max(bootstrapMethodsNeeded, pool.bootstrapIndex(index) + 1);
                checkMember(index, tag);
            }
            case ConstantPool.MODULE, ConstantPool.PACKAGE -> moduleTag = tag;
            default -> {}
        }
    }

    private void requireVersion(int tag, int version) {
        if (pool.majorVersion < version) {
            throw malformed("Class file version does not support constant tag " + tag);
        }
    }

    private void checkNameAndType(int index) {
        int name = pool.first(index);
        int descriptor = pool.second(index);
        if (startsWith(descriptor, '(')) {
            checkMethodName(name);
            checkMethodDescriptor(name, descriptor);
        } else {
            checkField(name, descriptor);
        }
    }

    /** The name and type is an entry too, so its own check covers the grammar. */
    private void checkMember(int index, int tag) {
        int nameAndType = expect(pool.second(index), ConstantPool.NAME_AND_TYPE);
        int name = pool.first(nameAndType);
        int descriptor = pool.second(nameAndType);
        boolean special = startsWith(name, '<');
        boolean field = tag == ConstantPool.FIELD_REF || tag == ConstantPool.DYNAMIC;
        if (startsWith(descriptor, '(') == field) {
            throw illegalDescriptor(field ? "Field" : "Method", name, descriptor);
        }
        if (special && tag == ConstantPool.METHOD_REF) {
            if (!pool.utf8(name).equals(MethodInfo.CONSTRUCTOR)) {
                throw malformed("Bad method name at constant pool index " + name);
            }
            if (!pool.utf8(descriptor).endsWith("V")) {
                throw illegalDescriptor("Method", name, descriptor);
            }
        }
    }

    private void checkMethodHandle(int index) {
        int kind = pool.methodHandleKind(index);
        int member = pool.methodHandleMemberIndex(index);
        if (kind < MethodHandleInfo.REF_getField || kind > MethodHandleInfo.REF_invokeInterface) {
            throw malformed("Bad method handle kind at constant pool index " + index);
        }
        if (kind <= MethodHandleInfo.REF_putStatic || kind == MethodHandleInfo.REF_invokeInterface) {
            expect(
                    member,
                    kind < MethodHandleInfo.REF_invokeVirtual
                            ? ConstantPool.FIELD_REF
                            : ConstantPool.INTERFACE_METHOD_REF);
            return;
        }
        boolean interfaceAllowed =
                (kind == MethodHandleInfo.REF_invokeStatic || kind == MethodHandleInfo.REF_invokeSpecial)
                        && pool.majorVersion >= Versions.JAVA_8;
        if (!interfaceAllowed || pool.tag(member) != ConstantPool.INTERFACE_METHOD_REF) {
            expect(member, ConstantPool.METHOD_REF);
        }
        int name = expect(pool.first(expect(pool.second(member), ConstantPool.NAME_AND_TYPE)), ConstantPool.UTF8);
        boolean constructs = kind == MethodHandleInfo.REF_newInvokeSpecial;
        if (pool.utf8(name).equals(MethodInfo.CONSTRUCTOR) != constructs) {
            throw malformed("Bad " + (constructs ? "constructor" : "method") + " name at constant pool index " + name);
        }
    }

    /** Returns the index, once it is known to name an entry with this tag. */
    int expect(int index, int tag) {
        return expect(index, tag, "constant pool");
    }

    int expect(int index, int tag, String role) {
        if (pool.tag(index) != tag) {
            throw malformed("Invalid " + role + " index " + index);
        }
        return index;
    }

    /** As {@link #expect}, where 0 stands for none. */
    int expectOptional(int index, int tag, String role) {
        return index == 0 ? 0 : expect(index, tag, role);
    }

    boolean isArrayClass(int classIndex) {
        return startsWith(pool.first(classIndex), '[');
    }

    void checkFieldName(int name) {
        checkText(name, FIELD_NAME);
    }

    void checkField(int name, int descriptor) {
        checkText(name, FIELD_NAME);
        if (!matches(descriptor, FIELD_DESCRIPTOR)) {
            throw illegalDescriptor("Field", name, descriptor);
        }
    }

    void checkMethodName(int name) {
        checkText(name, METHOD_NAME);
    }

    /** Returns the slots that the parameters take. The name, which may be 0, is for the message. */
    int checkMethodDescriptor(int name, int descriptor) {
        int start = pool.textOffset(expect(descriptor, ConstantPool.UTF8));
        if (slotsPlusOne[descriptor] == 0) {
            int slots = syntax.parameterSlots(start, start + pool.first(descriptor));
            if (slots == NameSyntax.ILLEGAL) {
                throw illegalDescriptor("Method", name, descriptor);
            }
            slotsPlusOne[descriptor] = slots + 1;
        }
        return slotsPlusOne[descriptor] - 1;
    }

    private void checkText(int index, int grammar) {
        if (!matches(index, grammar)) {
            String kind = grammar == CLASS_NAME ? "class" : grammar == FIELD_NAME ? "field" : "method";
            String where = grammar == CLASS_NAME ? "\" in class file " : "\" in class ";
            throw ClassFileException.malformed("Illegal " + kind + " name \"" + pool.utf8(index) + where + className);
        }
    }

    private boolean matches(int index, int grammar) {
        if ((grammarsMatched[expect(index, ConstantPool.UTF8)] & grammar) != 0) {
            return true;
        }
        int start = pool.textOffset(index);
        int end = start + pool.first(index);
        boolean legal = switch (grammar) {
            case CLASS_NAME -> syntax.isClassName(start, end);
            case FIELD_NAME -> syntax.isFieldName(start, end);
            case METHOD_NAME -> syntax.isOrdinaryMethodName(start, end) || isInitializerName(index);
            default -> syntax.isFieldDescriptor(start, end);
        };
        if (legal) {
            grammarsMatched[index] |= (byte) grammar;
        }
        return legal;
    }

    /** Comparing the lengths keeps out overlong spellings. */
    private boolean isInitializerName(int index) {
        String name = pool.utf8(index);
        return name.length() == pool.first(index)
                && (name.equals(MethodInfo.CONSTRUCTOR) || name.equals(MethodInfo.CLASS_INITIALIZER));
    }

    private boolean startsWith(int text, char first) {
        return pool.first(expect(text, ConstantPool.UTF8)) > 0 && pool.bytes[pool.textOffset(text)] == first;
    }

    ClassFileException illegalDescriptor(String kind, int name, int descriptor) {
        return ClassFileException.malformed(kind + " \"" + (name == 0 ? "" : pool.utf8(name)) + "\" in class "
                + className + " has illegal signature \"" + pool.utf8(descriptor) + "\"");
    }

    ClassFileException malformed(String problem) {
        return ClassFileException.malformed(problem + " in class file " + className);
    }
}
