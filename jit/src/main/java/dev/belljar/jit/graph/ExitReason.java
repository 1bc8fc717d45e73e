package dev.belljar.jit.graph;

import dev.belljar.vm.code.RegisterCode;

/**
 * Why compiled code leaves for the interpreter. Most reasons need no record, since the interpreter's own profiles will
 * show the next compilation what happened. The others leave a mark on the instruction that the frame resumes at.
 */
public enum ExitReason {
    UNEXPECTED(0),
    /** The instruction has thrown the thread's pending exception. */
    EXCEPTION(0),
    /** Code that was entered in an inner loop has come to the back edge of an outer one. */
    OUTER_LOOP(0),
    /** A mutable call site has another target. */
    RETARGETED(0),
    WRONG_GUESS(4),
    /** A guard failed that was moved out of a loop from a path that not every iteration takes. */
    HOISTED_FROM_BRANCH(8),
    HOISTED(16),
    RANGE(32),
    /** A loop has too many iterations to go without a poll. */
    LONG_LOOP(64);

    /** For {@link RegisterCode#mark}. */
    public final int mark;

    ExitReason(int mark) {
        this.mark = mark;
    }

    public boolean hasHappenedAt(State state) {
        return state.code.isMarked(state.position, mark);
    }
}
