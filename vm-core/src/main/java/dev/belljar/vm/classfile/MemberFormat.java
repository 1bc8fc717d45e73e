package dev.belljar.vm.classfile;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Format checking of the fields and methods of one class (JVMS 4.5, 4.6). One thread uses it. */
final class MemberFormat {
    private static final int MAX_ARGUMENT_SLOTS = 255;

    private final PoolFormat format;
    private final ConstantPool pool;
    private final boolean inInterface;

    MemberFormat(PoolFormat format, boolean inInterface) {
        this.format = format;
        this.pool = format.pool;
        this.inInterface = inInterface;
    }

    void check(ClassFile file) {
        for (FieldInfo field : file.fields()) {
            checkField(field);
        }
        checkDistinct(file.fields(), "field");
        for (MethodInfo method : file.methods()) {
            checkMethod(method);
        }
        checkDistinct(file.methods(), "method");
    }

    private void checkDistinct(List<? extends MemberInfo> members, String kind) {
        Map<String, Set<String>> descriptorsByName = new HashMap<>();
        for (MemberInfo member : members) {
            Set<String> descriptors = descriptorsByName.get(member.name());
            if (descriptors == null) {
                descriptors = new HashSet<>(2);
                descriptorsByName.put(member.name(), descriptors);
            }
            if (!descriptors.add(member.descriptor())) {
                throw format.malformed("Duplicate " + kind + " name \"" + member.name() + "\" with signature \""
                        + member.descriptor() + "\"");
            }
        }
    }

    private void checkField(FieldInfo field) {
        if (!FlagRules.isLegalForField(field.accessFlags(), inInterface, pool.majorVersion)) {
            throw ClassFileException.malformed("Illegal field modifiers in class " + format.className + ": "
                    + FlagRules.toHex(field.accessFlags()));
        }
        format.checkField(field.nameIndex(), field.descriptorIndex());
        AttributeCursor attribute = new AttributeCursor(format, field.attributes().offset);
        while (attribute.next()) {
            if (field.isStatic() && attribute.name().equals(Attributes.CONSTANT_VALUE)) {
                attribute.expectOneIndex(constantTagOf(field.descriptor()));
            } else {
                attribute.checkDeclarationAttribute();
            }
        }
    }

    private int constantTagOf(String descriptor) {
        return switch (descriptor) {
            case "Z", "B", "C", "S", "I" -> ConstantPool.INTEGER;
            case "J" -> ConstantPool.LONG;
            case "F" -> ConstantPool.FLOAT;
            case "D" -> ConstantPool.DOUBLE;
            case "Ljava/lang/String;" -> ConstantPool.STRING;
            default -> throw format.malformed("Bad initial value for a field of type " + descriptor);
        };
    }

    private void checkMethod(MethodInfo method) {
        format.checkMethodName(method.nameIndex());
        int slots = format.checkMethodDescriptor(method.nameIndex(), method.descriptorIndex());
        checkFlagsAndResult(method);
        slots += method.isStatic() ? 0 : 1;
        if (slots > MAX_ARGUMENT_SLOTS) {
            throw format.malformed("Too many arguments in method signature");
        }
        boolean needsCode = (method.accessFlags() & (AccessFlags.NATIVE | AccessFlags.ABSTRACT)) == 0;
        AttributeCursor attribute = new AttributeCursor(format, method.attributes().offset);
        while (attribute.next()) {
            switch (attribute.name()) {
                case Attributes.CODE -> {
                    if (!needsCode) {
                        throw format.malformed("Code attribute in native or abstract methods");
                    }
                    attribute.expectOnlyOne();
                    new CodeFormat(format, attribute).check(slots);
                }
                case Attributes.EXCEPTIONS -> {
                    attribute.expectOnlyOne();
                    attribute.expectClassList();
                }
                case Attributes.METHOD_PARAMETERS -> {
                    attribute.expectOnlyOne();
                    attribute.expectLength(1 + 4 * attribute.contents().u1());
                }
                case Attributes.PARAMETER_ANNOTATIONS,
                        Attributes.INVISIBLE_PARAMETER_ANNOTATIONS,
                        Attributes.ANNOTATION_DEFAULT -> attribute.expectOnlyOne();
                default -> attribute.checkDeclarationAttribute();
            }
        }
        if (needsCode && !attribute.hasSeen(Attributes.CODE)) {
            throw format.malformed("Absent Code attribute in method that is not native or abstract");
        }
    }

    private void checkFlagsAndResult(MethodInfo method) {
        int flags = method.writtenFlags();
        int version = pool.majorVersion;
        boolean legalFlags = true;
        boolean legalDescriptor = true;
        if (method.name().equals(MethodInfo.CLASS_INITIALIZER)) {
            if (version >= Versions.JAVA_7 && (flags & AccessFlags.STATIC) == 0) {
                throw format.malformed("Method <clinit> is not static");
            }
            legalDescriptor = method.descriptor().endsWith(version >= Versions.JAVA_7 ? "()V" : "V");
        } else if (method.name().equals(MethodInfo.CONSTRUCTOR)) {
            if (inInterface) {
                throw format.malformed("Interface cannot have a method named <init>");
            }
            legalFlags = FlagRules.isLegalForConstructor(flags, version);
            legalDescriptor = method.descriptor().endsWith("V");
        } else {
            legalFlags = FlagRules.isLegalForMethod(flags, inInterface, version);
        }
        if (!legalFlags) {
            throw ClassFileException.malformed("Method " + method.name() + " in class " + format.className
                    + " has illegal modifiers: " + FlagRules.toHex(flags));
        }
        if (!legalDescriptor) {
            throw format.illegalDescriptor("Method", method.nameIndex(), method.descriptorIndex());
        }
    }
}
