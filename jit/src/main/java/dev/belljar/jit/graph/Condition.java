package dev.belljar.jit.graph;

/** A relation between two integers or two references. The first six are in the order of the bytecodes. */
public enum Condition {
    EQ,
    NE,
    LT,
    GE,
    GT,
    LE,
    /** Unsigned. */
    BELOW,
    NOT_BELOW;

    private static final Condition[] ALL = values();

    public static Condition ofIndex(int index) {
        return ALL[index];
    }

    public Condition negated() {
        return ALL[ordinal() ^ 1];
    }

    /** The same relation with the operands swapped. Not for the unsigned ones. */
    public Condition mirrored() {
        return switch (this) {
            case LT -> GT;
            case GT -> LT;
            case LE -> GE;
            case GE -> LE;
            default -> this;
        };
    }

    public boolean isUnsigned() {
        return this == BELOW || this == NOT_BELOW;
    }

    public boolean holds(long left, long right) {
        return switch (this) {
            case EQ -> left == right;
            case NE -> left != right;
            case LT -> left < right;
            case GE -> left >= right;
            case GT -> left > right;
            case LE -> left <= right;
            case BELOW -> Long.compareUnsigned(left, right) < 0;
            case NOT_BELOW -> Long.compareUnsigned(left, right) >= 0;
        };
    }
}
