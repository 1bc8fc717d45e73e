package dev.belljar.vm.guards;

/** How far the VM itself must hold a guest back, beyond what its gate does. */
public enum Confinement {
    /** Not at all. */
    NONE,
    /** The guest may use native code, and the policy only hears of it. */
    OBSERVED,
    /** No code may leave type safety behind. */
    GRANTS,
    /** A policy file decides by the code on the stack. */
    DOMAINS
}
