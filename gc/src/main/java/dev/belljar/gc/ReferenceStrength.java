package dev.belljar.gc;

/** How a shape holds its referent. {@link #NONE} is any shape that is not a {@code java.lang.ref.Reference}. */
public enum ReferenceStrength {
    NONE,
    SOFT,
    WEAK,
    FINAL,
    PHANTOM
}
