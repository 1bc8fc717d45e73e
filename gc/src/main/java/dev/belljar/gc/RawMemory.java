package dev.belljar.gc;

import jdk.internal.misc.Unsafe;

/** Unchecked access to memory outside the host's heap. */
final class RawMemory {
    static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private RawMemory() {}

    static void zero(long address, long bytes) {
        UNSAFE.setMemory(address, bytes, (byte) 0);
    }

    /** Rounds up to a power of two. */
    static long alignUp(long value, long alignment) {
        return (value + alignment - 1) & -alignment;
    }
}
