package dev.belljar.gc;

/** How much of the heap a collection looks at. */
public enum CollectionKind {
    /** Frees only what was allocated since the last collection. */
    YOUNG,
    FULL,
    /** Also clears every soft reference whose referent is not strongly reachable. */
    FULL_CLEARING_SOFT
}
