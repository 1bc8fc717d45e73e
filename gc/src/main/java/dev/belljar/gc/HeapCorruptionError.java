package dev.belljar.gc;

/** An invariant of the heap does not hold. This is a bug in Belljar, never in the guest. */
public final class HeapCorruptionError extends Error {
    private static final long serialVersionUID = 1;

    HeapCorruptionError(String problem, long address) {
        super(problem + " at 0x" + Long.toHexString(address));
    }
}
