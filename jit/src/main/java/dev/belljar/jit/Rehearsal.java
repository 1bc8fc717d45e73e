package dev.belljar.jit;

import dev.belljar.vm.code.Code;
import dev.belljar.vm.code.Env;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.threads.GuestThread;
import java.util.concurrent.locks.LockSupport;

/**
 * The host interprets a new class before it compiles it, and raw memory access makes that many times slower than our own
 * interpreter. So fresh code is first called in vain until the host takes it up. Its stack check turns those calls back.
 */
final class Rehearsal {
    /** Enough for the host's first tier with its default thresholds. */
    private static final int CALLS = 256;

    /** About what that tier takes. The host does not say when it is done. */
    private static final long HOST_NANOS_PER_BYTE = 1500;

    private Rehearsal() {}

    /** The thread must be blocked, and have no frames. */
    static void hold(GuestThread thread, Code code, int codeBytes) {
        long env = thread.top();
        Memory.putLong(env + Env.LIMIT, 0);
        for (int i = 0; i < CALLS; i++) {
            code.callFromStack(env, env + Env.LIMIT + Long.BYTES);
        }
        long end = System.nanoTime() + codeBytes * HOST_NANOS_PER_BYTE;
        for (long left; (left = end - System.nanoTime()) > 0; ) {
            LockSupport.parkNanos(left);
        }
    }
}
