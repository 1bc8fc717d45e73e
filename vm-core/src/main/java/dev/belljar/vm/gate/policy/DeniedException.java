package dev.belljar.vm.gate.policy;

/** The policy refused a request. The guest sees a {@link SecurityException} with this message. */
public final class DeniedException extends SecurityException {
    private static final long serialVersionUID = 1;

    DeniedException(String message) {
        super(message);
    }
}
