package dev.belljar.api;

/** How guest code is executed. The choice changes speed, never results. */
public enum Engine {
    /** Interprets everything. */
    INTERPRETED,
    /** Interprets a method until it is hot, then compiles it in the background. */
    MIXED,
    /** Compiles each method at its first call. */
    COMPILED
}
