package dev.belljar.vm.verifier;

/**
 * The types that hold at a point where paths meet. Locals past the end of the array are top. Stack map frames share
 * their arrays and never change; inference owns its arrays and widens them in place.
 */
final class Snapshot {
    static final int[] NO_TYPES = {};

    final int[] locals;
    final int[] stack;

    /** Whether a constructor may still have to call another on {@code this}. */
    boolean thisUninitialized;

    Subroutines subroutines = Subroutines.NONE;

    Snapshot(int[] locals, int[] stack, boolean thisUninitialized) {
        this.locals = locals;
        this.stack = stack;
        this.thisUninitialized = thisUninitialized;
    }

    int local(int slot) {
        return slot < locals.length ? locals[slot] : Types.TOP;
    }
}
