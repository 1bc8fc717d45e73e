package dev.belljar.jit.graph;

import dev.belljar.vm.heap.Memory;

/**
 * How a load or a store touches memory. Two accesses can overlap only if their locations are the same object, or if either
 * is {@link #ANYWHERE}.
 *
 * @param kind one of {@code ZBCSIFJDL}
 * @param indexShift how far the index is shifted left
 * @param ordered whether the access is volatile
 */
public record Access(char kind, Object location, int indexShift, boolean ordered) {
    public static final Object ANYWHERE = "anywhere";
    /** Never written once anything can read it. */
    public static final Object IMMUTABLE = "immutable";
    /** Written behind the code's back, but never by a store to another location. */
    public static final Object VM_STATE = "VM state";

    public static final Access ARRAY_LENGTH = new Access('I', IMMUTABLE, 0, false);

    private static final String KINDS = "BCSIFJDL";
    private static final Access[] ELEMENTS = new Access[KINDS.length()];

    static {
        for (int i = 0; i < ELEMENTS.length; i++) {
            char kind = KINDS.charAt(i);
            ELEMENTS[i] = new Access(kind, kind + "[]", Memory.sizeShift(kind), false);
        }
    }

    public static Access ofElement(char kind) {
        return ELEMENTS[KINDS.indexOf(kind == 'Z' ? 'B' : kind)];
    }

    public static Access of(char kind, Object location) {
        return new Access(kind, location, 0, false);
    }

    /** Whether this is a plain access to an array's element, whose index is not negative. */
    public boolean isElement() {
        return equals(ofElement(kind));
    }

    /** Whether the compiler knows every store that can change what this reads. */
    public boolean isTracked() {
        return !ordered && location != ANYWHERE && location != VM_STATE;
    }
}
