package dev.belljar.vm.runtime;

import dev.belljar.vm.limits.StopReason;
import dev.belljar.vm.natives.jni.JniRuntime;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Thrown;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** How a VM ends. Any thread may end it, which stops every thread at its next poll. The first cause is the one that counts. */
public final class Ending {
    /** What ended a VM. */
    public sealed interface Cause {}

    /** The last thread has ended, and {@code main} threw this, or returned if it is null. */
    public record Finished(@Nullable Thrown thrown) implements Cause {}

    /** The guest called {@code System.exit} or the like. */
    public record Exited(int status) implements Cause {}

    /** A limit, or the host, stopped the guest. */
    public record Stopped(StopReason reason) implements Cause {}

    /** The VM has a bug, or met something that it cannot go on from. */
    public record Failed(VmFault fault) implements Cause {}

    private final Vm vm;
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile @Nullable Cause cause;

    Ending(Vm vm) {
        this.vm = vm;
    }

    /** Null while the VM lives. */
    public @Nullable Cause cause() {
        return cause;
    }

    public void end(Cause newCause) {
        synchronized (this) {
            if (cause != null) {
                return;
            }
            cause = newCause;
        }
        for (GuestThread thread : vm.threads().all()) {
            thread.requestPoll();
            thread.wake();
        }
        JniRuntime jni = vm.jniIfStarted();
        if (jni != null && vm.options().ownsProcess()) {
            jni.prepareForExit();
        }
        ended.countDown();
        vm.wakeHostCallers();
    }

    public void stop(StopReason reason) {
        end(new Stopped(reason));
    }

    /** Returns whether the VM has ended in time. An interrupt cancels it. */
    public boolean await(long timeoutNanos) {
        try {
            return ended.await(timeoutNanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            stop(StopReason.CANCELLED);
            return true;
        }
    }
}
