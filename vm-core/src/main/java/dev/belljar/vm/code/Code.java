package dev.belljar.vm.code;

import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.threads.GuestException;

/**
 * Something that runs a method. Every argument and result travels in slot form: a reference as its address, an int in the
 * low half of a long, a float or double as its bits. {@code sp} is where the callee's frame may start, and the slot below
 * it holds the caller's {@link SiteWord}. A guest exception leaves as {@link GuestException}.
 */
public abstract class Code {
    /** More arguments than this are always passed on the stack. */
    public static final int MAX_DIRECT_ARGUMENTS = 8;

    /** Takes the arguments from consecutive slots at {@code sp}. */
    public abstract long callFromStack(long env, long sp);

    public long call(long env, long sp) {
        return callFromStack(env, sp);
    }

    public long call(long env, long sp, long a) {
        Memory.putLong(sp, a);
        return callFromStack(env, sp);
    }

    public long call(long env, long sp, long a, long b) {
        put(sp, a, b);
        return callFromStack(env, sp);
    }

    public long call(long env, long sp, long a, long b, long c) {
        put(sp, a, b);
        Memory.putLong(sp + 16, c);
        return callFromStack(env, sp);
    }

    public long call(long env, long sp, long a, long b, long c, long d) {
        put(sp, a, b, c, d);
        return callFromStack(env, sp);
    }

    public long call(long env, long sp, long a, long b, long c, long d, long e) {
        put(sp, a, b, c, d);
        Memory.putLong(sp + 32, e);
        return callFromStack(env, sp);
    }

    public long call(long env, long sp, long a, long b, long c, long d, long e, long f) {
        put(sp, a, b, c, d);
        put(sp + 32, e, f);
        return callFromStack(env, sp);
    }

    public long call(long env, long sp, long a, long b, long c, long d, long e, long f, long g) {
        put(sp, a, b, c, d);
        put(sp + 32, e, f, g, 0);
        return callFromStack(env, sp);
    }

    public long call(long env, long sp, long a, long b, long c, long d, long e, long f, long g, long h) {
        put(sp, a, b, c, d);
        put(sp + 32, e, f, g, h);
        return callFromStack(env, sp);
    }

    private static void put(long address, long first, long second) {
        Memory.putLong(address, first);
        Memory.putLong(address + 8, second);
    }

    private static void put(long address, long first, long second, long third, long fourth) {
        put(address, first, second);
        put(address + 16, third, fourth);
    }
}
