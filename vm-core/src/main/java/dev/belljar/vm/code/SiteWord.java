package dev.belljar.vm.code;

import dev.belljar.vm.heap.Memory;

/**
 * The last slot of a suspended frame, which says what the frame is. An interpreted frame holds the address of its
 * instruction, with flags. Any other holds the complement of a {@link FrameSite}'s id. So the interpreter's loop goes on
 * in a caller exactly when the word is positive.
 */
public final class SiteWord {
    /** Host code lies between this interpreted frame and the next. */
    public static final long CALLED_OUT = Long.MIN_VALUE;
    /** The instruction has yet to use its operands. */
    public static final long NOT_BEGUN = 1;

    private SiteWord() {}

    public static long below(long sp) {
        return Memory.getLong(sp - Long.BYTES);
    }

    public static void setBelow(long sp, long word) {
        Memory.putLong(sp - Long.BYTES, word);
    }

    public static boolean isInterpreted(long word) {
        return word != (int) word || word > 0;
    }

    public static long pc(long word) {
        return word & ~(CALLED_OUT | NOT_BEGUN);
    }
}
