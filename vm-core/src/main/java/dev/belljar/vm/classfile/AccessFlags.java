package dev.belljar.vm.classfile;

/** The access and property flags of classes, fields and methods (JVMS 4.1, 4.5, 4.6). */
public final class AccessFlags {
    public static final int PUBLIC = 0x0001;
    public static final int PRIVATE = 0x0002;
    public static final int PROTECTED = 0x0004;
    public static final int STATIC = 0x0008;
    public static final int FINAL = 0x0010;
    public static final int SUPER = 0x0020;
    public static final int SYNCHRONIZED = 0x0020;
    public static final int VOLATILE = 0x0040;
    public static final int BRIDGE = 0x0040;
    public static final int TRANSIENT = 0x0080;
    public static final int VARARGS = 0x0080;
    public static final int NATIVE = 0x0100;
    public static final int INTERFACE = 0x0200;
    public static final int ABSTRACT = 0x0400;
    public static final int STRICT = 0x0800;
    public static final int SYNTHETIC = 0x1000;
    public static final int ANNOTATION = 0x2000;
    public static final int ENUM = 0x4000;
    public static final int MODULE = 0x8000;

    static final int VISIBILITY = PUBLIC | PRIVATE | PROTECTED;
    static final int OF_CLASS = PUBLIC | FINAL | SUPER | INTERFACE | ABSTRACT | SYNTHETIC | ANNOTATION | ENUM;
    static final int OF_INNER_CLASS = OF_CLASS | PRIVATE | PROTECTED | STATIC;
    static final int OF_FIELD = VISIBILITY | STATIC | FINAL | VOLATILE | TRANSIENT | SYNTHETIC | ENUM;
    static final int OF_METHOD =
            VISIBILITY | STATIC | FINAL | SYNCHRONIZED | BRIDGE | VARARGS | NATIVE | ABSTRACT | STRICT | SYNTHETIC;

    private AccessFlags() {}

    /** Drops the unassigned bits, and marks interfaces abstract where compilers once left that out. */
    static int ofClass(int written, int assignedBits, int majorVersion) {
        int flags = written & assignedBits;
        return (flags & INTERFACE) != 0 && majorVersion < Versions.JAVA_6 ? flags | ABSTRACT : flags;
    }
}
