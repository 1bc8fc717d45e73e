package dev.belljar.vm.code;

import dev.belljar.gc.ThreadAllocator;

/** The layout of a thread's off-heap block, whose address all running code receives as {@code env}. */
public final class Env {
    /** No frame may end above this address. Another thread sets it to 0 to ask for a safepoint. */
    public static final int LIMIT = 0;
    /** The end of the top frame. It is true only while the thread is in the VM's own code. */
    public static final int TOP = 8;
    /** The next free entry of the stack of held locks. */
    public static final int LOCKS_TOP = 16;

    public static final int LOCKS_END = 24;
    public static final int SHAPES = 32;
    public static final int CARDS = 40;
    public static final int METHODS = 48;
    public static final int HEAP = 56;
    public static final int THREAD_OBJECT = 64;
    public static final int SCOPED_VALUE_CACHE = 72;
    public static final int PENDING_EXCEPTION = 80;
    /** Where the interpreter's loop stopped, or what it returned. */
    public static final int FRAME = 88;

    public static final int PC = 96;
    public static final int RESULT = 104;
    /** Set by code that took over an interpreted frame, as it returns, if the interpreter is to go on at {@link #FRAME}. */
    public static final int RESUME = 112;

    /** The pointer to the function table. Its own address is the thread's {@code JNIEnv*}. */
    public static final int JNI_ENV = 120;

    /** The bytecodes that the thread may run before it asks for more. */
    public static final int FUEL = 128;

    public static final int CURSORS = 136;
    public static final int BYTES = CURSORS + ThreadAllocator.CURSORS_BYTES;

    private Env() {}
}
