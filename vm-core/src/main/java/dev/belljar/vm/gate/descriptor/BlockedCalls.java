package dev.belljar.vm.gate.descriptor;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;

/**
 * The calls that are waiting inside the gate, each with the means to wake it. It stands in for the signal with which
 * a native JVM interrupts a system call.
 */
public final class BlockedCalls {
    private final Map<Long, Runnable> wakers = new ConcurrentHashMap<>();
    private volatile boolean shutDown;

    /** Notes that this thread is about to wait; {@link #leave} must follow. Fails once the gate has shut down. */
    public void enter(Runnable waker) throws IOException {
        wakers.put(currentThreadId(), waker);
        if (shutDown) {
            leave();
            throw Errno.ECANCELED.exception();
        }
    }

    public void leave() {
        wakers.remove(currentThreadId());
    }

    /** Waits for a result. Only the gate's shutdown ends the wait early. */
    public <T> T await(CompletableFuture<T> result) throws IOException {
        CompletableFuture<T> cancellable = result.copy();
        enter(() -> {
            if (shutDown) {
                cancellable.completeExceptionally(Errno.ECANCELED.exception());
            }
        });
        try {
            return cancellable.get();
        } catch (ExecutionException failed) {
            throw failed.getCause() instanceof IOException cause ? cause : new IOException(failed.getCause());
        } catch (InterruptedException _) {
            throw new InterruptedIOException("The host interrupted the thread");
        } finally {
            leave();
        }
    }

    /** Makes a host call that cannot be woken on a thread of its own, so that the caller can be. */
    public <T> T awaitOnOtherThread(String threadName, Callable<T> call) throws IOException {
        CompletableFuture<T> result = new CompletableFuture<>();
        Thread.ofPlatform().daemon().name(threadName).start(() -> {
            try {
                result.complete(call.call());
            } catch (Exception failure) {
                result.completeExceptionally(failure);
            }
        });
        return await(result);
    }

    /** The name by which {@link #wake} knows the calling thread; always positive. */
    public static long currentThreadId() {
        return Thread.currentThread().threadId();
    }

    /** Wakes a thread if it is waiting now. */
    public void wake(long threadId) {
        Runnable waker = wakers.get(threadId);
        if (waker != null) {
            waker.run();
        }
    }

    /** Wakes every waiting call and fails all later ones. */
    public void shutDown() {
        shutDown = true;
        for (Runnable waker : wakers.values()) {
            waker.run();
        }
    }
}
