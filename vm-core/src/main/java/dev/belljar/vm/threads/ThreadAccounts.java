package dev.belljar.vm.threads;

import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;

/** What the management beans report of the guest's platform threads, and which measurements the guest has left on. */
public final class ThreadAccounts {
    private int live;
    private int peak;
    private long total;

    public volatile boolean measuresCpuTime = true;
    public volatile boolean measuresAllocation = true;

    /** Whether a guest {@code Thread} is a virtual one, which here has a platform thread all the same. */
    public static boolean isVirtual(Vm vm, @Ref long thread) {
        return vm.classes().of(thread).name().equals("java/lang/ThreadBuilders$BoundVirtualThread");
    }

    /** Counts a thread as it begins, with 1, or as it ends, with -1. */
    public synchronized void count(Vm vm, @Ref long thread, int change) {
        if (!isVirtual(vm, thread)) {
            live += change;
            total += Math.max(change, 0);
            peak = Math.max(peak, live);
        }
    }

    public synchronized int live() {
        return live;
    }

    public synchronized int peak() {
        return peak;
    }

    public synchronized long total() {
        return total;
    }

    public synchronized void resetPeak() {
        peak = live;
    }
}
