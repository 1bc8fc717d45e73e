package dev.belljar.gc;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;

/** Linux's {@code madvise}. Initialising this class costs a cold host some 200 ms, so no guest thread may do it. */
final class Madvise {
    /** Frees the memory. The range then reads as zeros. */
    static final int DONTNEED = 4;

    /** Serves later page faults with huge pages. */
    static final int HUGEPAGE = 14;

    /** Turns what is there into huge pages now. Kernels before 6.1 refuse it. */
    static final int COLLAPSE = 25;

    private static final MethodHandle MADVISE = link();

    private Madvise() {}

    @SuppressWarnings("restricted")
    private static MethodHandle link() {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(
                linker.defaultLookup().findOrThrow("madvise"),
                FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT));
    }

    /** Pays for linking, so that the caller need not do so while it holds a lock. */
    static void warmUp() {
        advise(0, 0, DONTNEED);
    }

    /** Returns whether the kernel took the advice. */
    static boolean advise(long address, long bytes, int advice) {
        try {
            return (int) MADVISE.invokeExact(address, bytes, advice) == 0;
        } catch (Throwable thrown) {
            throw new IllegalStateException("Calling madvise failed", thrown);
        }
    }
}
