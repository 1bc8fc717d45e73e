package dev.belljar.vm.limits;

import dev.belljar.vm.runtime.Vm;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashSet;
import java.util.Set;

/** Stops a VM whose threads, its compiler's included, have together used their processor time. */
public final class CpuWatch implements Runnable {
    private static final long MIN_PAUSE_NANOS = 5_000_000;

    private final Vm vm;
    private final ThreadMXBean clocks = ManagementFactory.getThreadMXBean();
    private final Set<Thread> live = new HashSet<>();
    private long endedNanos;

    /** Throws {@link IllegalStateException} if the host does not measure its threads. */
    public CpuWatch(Vm vm) {
        this.vm = vm;
        if (!clocks.isThreadCpuTimeEnabled()) {
            throw new IllegalStateException("A limit on processor time needs the host's ThreadMXBean to measure it");
        }
    }

    public void start() {
        Thread.ofPlatform().daemon().name("Belljar processor-time watch").start(this);
    }

    /** Each of the VM's threads calls this first. */
    public synchronized void threadBegins() {
        live.add(Thread.currentThread());
    }

    /** Each of the VM's threads calls this last. */
    public synchronized void threadEnds() {
        live.remove(Thread.currentThread());
        endedNanos += clocks.getCurrentThreadCpuTime();
    }

    private synchronized long usedNanos() {
        long used = endedNanos;
        for (Thread thread : live) {
            used += clocks.getThreadCpuTime(thread.threadId());
        }
        return used;
    }

    /** Sleeps for as long as every processor would need to use up what is left. */
    @Override
    public void run() {
        int processors = Runtime.getRuntime().availableProcessors();
        long left = vm.options().limits().cpuNanos();
        while (left > 0 && !vm.ending().await(Math.max(MIN_PAUSE_NANOS, left / processors))) {
            left = vm.options().limits().cpuNanos() - usedNanos();
        }
        vm.ending().stop(StopReason.CPU_TIME);
    }
}
