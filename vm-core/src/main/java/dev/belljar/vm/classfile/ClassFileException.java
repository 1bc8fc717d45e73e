package dev.belljar.vm.classfile;

/** A class file was refused. The VM turns this into the guest error that {@link #errorClass} names. */
public final class ClassFileException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public static final String FORMAT_ERROR = "java/lang/ClassFormatError";
    public static final String VERIFY_ERROR = "java/lang/VerifyError";

    private final String errorClass;

    public ClassFileException(String errorClass, String message) {
        super(message);
        this.errorClass = errorClass;
    }

    static ClassFileException malformed(String message) {
        return new ClassFileException(FORMAT_ERROR, message);
    }

    /** The internal name of the error that HotSpot throws for this fault. */
    public String errorClass() {
        return errorClass;
    }
}
