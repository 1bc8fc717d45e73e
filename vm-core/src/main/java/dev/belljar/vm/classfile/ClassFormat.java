package dev.belljar.vm.classfile;

import java.util.HashSet;
import java.util.Set;

/**
 * Format checking (JVMS 4.8) of a class's header and attributes. Once a file has passed, every accessor of this package
 * can read it without a further check. One thread uses it.
 */
final class ClassFormat {
    private static final String OBJECT = "java/lang/Object";

    private final PoolFormat format;
    private final ConstantPool pool;

    ClassFormat(ConstantPool pool) {
        this.format = new PoolFormat(pool);
        this.pool = pool;
    }

    /** Checks all that comes before the fields. */
    void checkHeader() {
        ByteReader in = new ByteReader(pool.bytes, pool.endOffset);
        int writtenFlags = in.u2();
        format.checkEntries();
        checkClassFlags(writtenFlags, AccessFlags.OF_CLASS);
        format.refuseModuleConstants();
        boolean isObject = declaredClass(in.u2(), "class").equals(OBJECT);
        int superIndex = in.u2();
        String superName = isObject && superIndex == 0 ? OBJECT : declaredClass(superIndex, "superclass");
        if ((writtenFlags & AccessFlags.INTERFACE) != 0 && !superName.equals(OBJECT)) {
            throw format.malformed("Interfaces must have java.lang.Object as superclass");
        }
        Set<String> interfaces = new HashSet<>();
        for (int left = in.u2(); left > 0; left--) {
            String name = declaredClass(in.u2(), "interface");
            if (!interfaces.add(name)) {
                throw format.malformed("Duplicate interface name \"" + name + "\"");
            }
        }
        if (isObject && !interfaces.isEmpty()) {
            throw format.malformed("java.lang.Object cannot implement an interface");
        }
    }

    void checkBody(ClassFile file) {
        new MemberFormat(format, file.isInterface()).check(file);
        checkAttributes(file);
        if (file.endOffset() != pool.bytes.length) {
            throw ClassFileException.malformed("Extra bytes at the end of class file " + format.className);
        }
    }

    private String declaredClass(int index, String role) {
        if (format.isArrayClass(format.expect(index, ConstantPool.CLASS, role))) {
            throw format.malformed("Bad " + role + " name");
        }
        return pool.className(index);
    }

    private void checkClassFlags(int written, int assignedBits) {
        if (pool.majorVersion >= Versions.JAVA_9 && (written & AccessFlags.MODULE) != 0) {
            throw new ClassFileException(
                    "java/lang/NoClassDefFoundError",
                    format.className + " is not a class because access_flag ACC_MODULE is set");
        }
        int flags = AccessFlags.ofClass(written, assignedBits, pool.majorVersion);
        if (!FlagRules.isLegalForClass(flags, pool.majorVersion)) {
            throw ClassFileException.malformed(
                    "Illegal class modifiers in class " + format.className + ": " + FlagRules.toHex(flags));
        }
    }

    private void checkAttributes(ClassFile file) {
        AttributeCursor attribute = new AttributeCursor(format, file.attributes().offset);
        while (attribute.next()) {
            switch (attribute.name()) {
                case Attributes.SOURCE_FILE -> attribute.expectOneIndex(ConstantPool.UTF8);
                case Attributes.SOURCE_DEBUG_EXTENSION -> attribute.expectOnlyOne();
                case Attributes.INNER_CLASSES -> checkInnerClasses(attribute);
                case Attributes.ENCLOSING_METHOD -> checkEnclosingMethod(attribute);
                case Attributes.BOOTSTRAP_METHODS -> checkBootstrapMethods(attribute);
                case Attributes.NEST_HOST -> attribute.expectOneIndex(ConstantPool.CLASS);
                case Attributes.NEST_MEMBERS -> {
                    attribute.expectOnlyOne();
                    attribute.expectClassList();
                }
                case Attributes.PERMITTED_SUBCLASSES -> checkPermittedSubclasses(attribute, file.accessFlags());
                case Attributes.RECORD -> checkRecord(attribute);
                default -> attribute.checkDeclarationAttribute();
            }
        }
        if (attribute.hasSeen(Attributes.NEST_HOST) && attribute.hasSeen(Attributes.NEST_MEMBERS)) {
            throw format.malformed("Conflicting NestHost and NestMembers attributes");
        }
        if (format.bootstrapMethodsNeeded() > 0 && !attribute.hasSeen(Attributes.BOOTSTRAP_METHODS)) {
            throw format.malformed("Missing BootstrapMethods attribute");
        }
    }

    private void checkInnerClasses(AttributeCursor attribute) {
        attribute.expectOnlyOne();
        ByteReader in = attribute.contents();
        for (int left = in.u2(); left > 0; left--) {
            int inner = format.expect(in.u2(), ConstantPool.CLASS, "inner class");
            int outer = format.expectOptional(in.u2(), ConstantPool.CLASS, "outer class");
            format.expectOptional(in.u2(), ConstantPool.UTF8, "inner name");
            if (outer != 0 && format.isArrayClass(outer)) {
                throw format.malformed("Outer class is an array class in InnerClasses attribute");
            }
            if (inner == outer) {
                throw format.malformed("Class is both outer and inner class");
            }
            checkClassFlags(in.u2(), AccessFlags.OF_INNER_CLASS);
        }
        if (pool.majorVersion >= Versions.JAVA_5) {
            attribute.expectEnd(in.position());
            if (new InnerClassTable(pool, attribute.contents()).repeatsRow()) {
                throw format.malformed("Duplicate entry in InnerClasses attribute");
            }
        }
    }

    private void checkEnclosingMethod(AttributeCursor attribute) {
        attribute.expectOnlyOne();
        attribute.expectLength(4);
        ByteReader in = attribute.contents();
        format.expect(in.u2(), ConstantPool.CLASS, "enclosing class");
        format.expectOptional(in.u2(), ConstantPool.NAME_AND_TYPE, "enclosing method");
    }

    private void checkBootstrapMethods(AttributeCursor attribute) {
        attribute.expectOnlyOne();
        ByteReader in = attribute.contents();
        int count = in.u2();
        if (count < format.bootstrapMethodsNeeded()) {
            throw format.malformed("Short length on BootstrapMethods");
        }
        for (int i = 0; i < count; i++) {
            format.expect(in.u2(), ConstantPool.METHOD_HANDLE, "bootstrap method");
            for (int left = in.u2(); left > 0; left--) {
                int argument = in.u2();
                if (!pool.isLoadable(argument)) {
                    throw format.malformed("argument_index " + argument + " has bad constant type");
                }
            }
        }
        attribute.expectEnd(in.position());
    }

    private void checkPermittedSubclasses(AttributeCursor attribute, int classFlags) {
        attribute.expectOnlyOne();
        if ((classFlags & AccessFlags.FINAL) != 0) {
            throw format.malformed("PermittedSubclasses attribute in final class");
        }
        attribute.expectClassList();
    }

    private void checkRecord(AttributeCursor attribute) {
        attribute.expectOnlyOne();
        ByteReader in = attribute.contents();
        for (int left = in.u2(); left > 0; left--) {
            format.checkField(in.u2(), in.u2());
            AttributeCursor ofComponent = new AttributeCursor(format, in.skipAttributes());
            while (ofComponent.next()) {
                ofComponent.checkSignatureOrAnnotations();
            }
        }
        attribute.expectEnd(in.position());
    }
}
