package dev.belljar.vm.runtime;

/** Which tiers run guest code. */
public enum ExecutionMode {
    /** The interpreter alone. */
    INTERPRETED,
    /** The interpreter first, and compiled code once a method is hot. */
    MIXED,
    /** Every method is compiled at its first call. */
    COMPILED
}
