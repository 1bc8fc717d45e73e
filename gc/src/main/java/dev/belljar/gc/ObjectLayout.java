package dev.belljar.gc;

/**
 * The bits and offsets on which the collector, the runtime and generated code agree.
 *
 * <pre>
 * instance  | shape id:24 flags:8 | fields ...
 * array     | shape id:24 flags:8 | length:32 | elements ...
 * </pre>
 */
public final class ObjectLayout {
    public static final int SHAPE_SHIFT = 8;
    public static final int SHAPE_MASK = ~0xFF;
    public static final int LOCKED = 1;
    public static final int CONTENDED = 2;

    /** Set once an object has survived a collection. A reference stored into such an object must dirty its card. */
    public static final int OLD = 4;

    public static final int FIRST_FIELD_OFFSET = 4;
    public static final int ARRAY_LENGTH_OFFSET = 4;
    public static final int ARRAY_DATA_OFFSET = 8;
    public static final int REFERENCE_BYTES = 8;
    public static final int CARD_SHIFT = 9;
    public static final byte CARD_DIRTY = 1;

    /** The largest size that code may allocate by bumping a {@link ThreadAllocator}'s cursor itself. */
    public static final int MAX_INLINE_BYTES = 256;

    /** Cells up to this size can also be had unzeroed, by code that writes each of their words itself. */
    public static final int MAX_UNZEROED_BYTES = 64;

    static final int WORD_SHIFT = 3;
    static final int WORD_BYTES = 1 << WORD_SHIFT;

    private ObjectLayout() {}

    public static long align(long bytes) {
        return (bytes + WORD_BYTES - 1) & -WORD_BYTES;
    }
}
