package dev.belljar.api;

/** What a VM can write to its log. */
public enum Topic {
    /** Each collection. */
    GC,
    /** Each compilation, or the reason why a method stays interpreted. */
    JIT,
    /** Each class, as it is loaded. */
    CLASS_LOAD
}
