package dev.belljar.vm.classfile;

import org.jspecify.annotations.Nullable;

/** A declared method (JVMS 4.6). Threads may race to find its code, and either result serves. */
public final class MethodInfo extends MemberInfo {
    public static final String CONSTRUCTOR = "<init>";
    public static final String CLASS_INITIALIZER = "<clinit>";

    private @Nullable CodeAttribute code;

    MethodInfo(ConstantPool pool, int offset) {
        super(pool, offset);
    }

    /** A class initializer is static and nothing else, whatever the file says (JVMS 4.6). */
    @Override
    public int accessFlags() {
        return name().equals(CLASS_INITIALIZER) ? AccessFlags.STATIC : writtenFlags() & AccessFlags.OF_METHOD;
    }

    /** The body, which abstract and native methods lack. */
    public @Nullable CodeAttribute code() {
        CodeAttribute found = code;
        if (found == null) {
            int at = attributes().find(Attributes.CODE);
            if (at != Attributes.ABSENT) {
                found = new CodeAttribute(pool, at);
                code = found;
            }
        }
        return found;
    }
}
