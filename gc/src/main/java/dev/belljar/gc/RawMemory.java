package dev.belljar.gc;

import jdk.internal.misc.Unsafe;

/** Unchecked access to memory outside the host's heap. */
final class RawMemory {
    static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private static final byte[] ZEROS = new byte[4096];

    private RawMemory() {}

    static void zero(long address, long bytes) {
        // The host's copying stub uses vector stores, and its filling stub does not.
        for (long done = 0; done < bytes; done += ZEROS.length) {
            UNSAFE.copyMemory(
                    ZEROS, Unsafe.ARRAY_BYTE_BASE_OFFSET, null, address + done, Math.min(ZEROS.length, bytes - done));
        }
    }

    /** Rounds up to a power of two. */
    static long alignUp(long value, long alignment) {
        return (value + alignment - 1) & -alignment;
    }
}
