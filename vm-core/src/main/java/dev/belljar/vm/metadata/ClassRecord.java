package dev.belljar.vm.metadata;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.gc.ShapeTable;
import dev.belljar.vm.heap.Memory;
import org.jspecify.annotations.Nullable;

/**
 * The VM's part of a shape's record, which running code reaches from an object's header. A <em>shape</em> is a header
 * without its flags, and is also the offset of the record.
 *
 * <p>An object is of type T if its record holds T's shape at T's check offset. For a shallow class that offset lies in
 * the display of superclasses, and any other value means no. For the rest it lies in a cache, where the negated shape
 * means no and any other value means that nobody has asked yet.
 */
public final class ClassRecord {
    public static final int MIRROR = ShapeTable.COLLECTOR_BYTES;
    /** The address of the {@link DispatchTable}, shifted left by 16 bits, and below it the mask of its indexes. */
    public static final int DISPATCH = MIRROR + 8;

    public static final int CHECK_OFFSET = DISPATCH + 8;
    /** For an array of references, the shape of its element type; otherwise 0. */
    public static final int ELEMENT_SHAPE = CHECK_OFFSET + 4;

    public static final int ELEMENT_CHECK_OFFSET = ELEMENT_SHAPE + 4;
    /** A byte: for an array its element shift, otherwise -1. */
    public static final int ELEMENT_SHIFT = ELEMENT_CHECK_OFFSET + 4;
    /** A byte: the bits that {@code bastore} keeps. */
    public static final int BYTE_MASK = ELEMENT_SHIFT + 1;

    public static final int HAS_FINALIZER = BYTE_MASK + 1;
    public static final int DISPLAY = ELEMENT_SHIFT + 4;
    public static final int DISPLAY_DEPTH = 16;
    public static final int CACHE = DISPLAY + 4 * DISPLAY_DEPTH;
    private static final int CACHE_ENTRIES = (ShapeTable.RECORD_BYTES - CACHE) / 4;

    private ClassRecord() {}

    /** Fills a new class's record. The display parent of an array is the array of its element's display parent. */
    static void write(GuestClass type, @Nullable GuestClass displayParent, boolean mayBeInDisplay) {
        long record = type.record();
        int checkOffset = DISPLAY;
        if (displayParent != null) {
            Memory.copy(displayParent.record() + DISPLAY, record + DISPLAY, CACHE - DISPLAY);
            checkOffset = displayParent.checkOffset() + 4;
        }
        if (mayBeInDisplay && checkOffset < CACHE) {
            Memory.putInt(record + checkOffset, type.shape());
        } else {
            checkOffset = CACHE + 4 * ((type.shape() >>> ObjectLayout.SHAPE_SHIFT) % CACHE_ENTRIES);
        }
        Memory.putInt(record + CHECK_OFFSET, checkOffset);
        Memory.putByte(record + ELEMENT_SHIFT, (byte) (type.isArray() ? type.elementShift() : -1));
        Memory.putByte(record + HAS_FINALIZER, (byte) (type.findFinalizer() ? 1 : 0));
        if (type.isArray()) {
            GuestClass element = type.elementType();
            Memory.putByte(record + BYTE_MASK, (byte) (element.kind() == 'Z' ? 1 : -1));
            if (!element.isPrimitive()) {
                Memory.putInt(record + ELEMENT_SHAPE, element.shape());
                Memory.putInt(record + ELEMENT_CHECK_OFFSET, element.checkOffset());
            }
        }
    }

    static void clearCache(long record) {
        Memory.UNSAFE.setMemory(record + CACHE, 4L * CACHE_ENTRIES, (byte) 0);
    }
}
