package dev.belljar.vm.runtime;

/** A bug in Belljar, or its refusal to go on. A guest never sees or catches one. */
public final class VmFault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public VmFault(String message) {
        super(message);
    }

    public VmFault(String message, Throwable cause) {
        super(message, cause);
    }
}
