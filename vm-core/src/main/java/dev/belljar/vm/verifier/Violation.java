package dev.belljar.vm.verifier;

import dev.belljar.vm.classfile.ClassFileException;

/** A broken rule, on its way from the check that found it to the code that knows the method and the offset. */
final class Violation extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String errorClass;
    private final String problem;
    private final String reason;

    /** Whether a file of version 50 gets a second chance by inference. */
    final boolean allowsFailover;

    Violation(String problem) {
        this(problem, "");
    }

    Violation(String problem, String reason) {
        this(ClassFileException.VERIFY_ERROR, problem, reason, true);
    }

    private Violation(String errorClass, String problem, String reason, boolean allowsFailover) {
        super(problem, null, false, false);
        this.errorClass = errorClass;
        this.problem = problem;
        this.reason = reason;
        this.allowsFailover = allowsFailover;
    }

    /** HotSpot finds some faults of format only while it verifies. */
    static Violation ofFormat(String problem) {
        return new Violation(ClassFileException.FORMAT_ERROR, problem, "", true);
    }

    static Violation unreadableStackMap(String problem) {
        return new Violation(ClassFileException.FORMAT_ERROR, "StackMapTable format error: " + problem, "", false);
    }

    ClassFileException at(String location) {
        String details = "\nException Details:\n  Location:\n    " + location;
        return new ClassFileException(
                errorClass, problem + details + (reason.isEmpty() ? "" : "\n  Reason:\n    " + reason));
    }
}
