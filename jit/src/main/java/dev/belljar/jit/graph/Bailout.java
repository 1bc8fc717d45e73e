package dev.belljar.jit.graph;

/** A method cannot be compiled, for the reason in the message. It stays interpreted. */
public final class Bailout extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Bailout(String reason) {
        super(reason, null, false, false);
    }
}
