package dev.belljar.vm.threads;

import dev.belljar.vm.runtime.Vm;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Stops the world. A thread is either running, and then polls, or blocked, and then leaves references alone and keeps a
 * stack that others can walk. The world is stopped when no thread but the one that asked is running.
 */
public final class Safepoints {
    private static final int SPINS_BEFORE_PARKING = 2000;

    private final Vm vm;
    /** The host thread that has stopped the world or is doing so. Changed under this object's lock. */
    private volatile @Nullable Thread stopper;

    public Safepoints(Vm vm) {
        this.vm = vm;
    }

    /** The caller is a running guest thread, or null for any other host thread. It must call {@link #resume}. */
    public void stopTheWorld(@Nullable GuestThread self) {
        while (!tryClaim()) {
            if (self == null) {
                awaitResume();
            } else {
                self.enterBlocked();
                self.leaveBlocked();
            }
        }
        for (GuestThread thread : vm.threads().all()) {
            if (thread != self) {
                thread.requestPoll();
            }
        }
        for (GuestThread thread : vm.threads().all()) {
            for (int spins = 0; thread != self && thread.running; spins++) {
                if (spins < SPINS_BEFORE_PARKING) {
                    Thread.onSpinWait();
                } else {
                    LockSupport.parkNanos(1_000_000);
                }
            }
        }
    }

    private synchronized boolean tryClaim() {
        if (stopper != null) {
            return false;
        }
        stopper = Thread.currentThread();
        return true;
    }

    public synchronized void resume() {
        stopper = null;
        notifyAll();
    }

    boolean isRequested() {
        return stopper != null;
    }

    void threadHasBlocked() {
        Thread waiting = stopper;
        if (waiting != null) {
            LockSupport.unpark(waiting);
        }
    }

    synchronized void awaitResume() {
        boolean interrupted = false;
        while (stopper != null) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Adds or removes a thread, but not during a collection. A running caller proves that none has begun. */
    synchronized void whileWorldRuns(GuestThread thread, boolean joins) {
        GuestThread caller = GuestThread.currentOrNull();
        if (caller == null || caller.vm() != vm || !caller.running) {
            awaitResume();
        }
        if (joins) {
            thread.attachAllocator();
            vm.threads().add(thread);
        } else {
            vm.threads().drop(thread);
        }
    }
}
