package dev.belljar.vm.threads;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.natives.binding.Ref;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Object monitors. Two header bits say that an object is locked and that some thread is queued for it; the owner knows
 * itself by its {@link HeldLocks}. Queues exist only while they hold a thread. Callers keep the object rooted.
 */
public final class Monitors {
    private static final int SPINS = 200;

    private static final class Waiter {
        final GuestThread thread;
        volatile boolean signalled;

        Waiter(GuestThread thread) {
            this.thread = thread;
        }
    }

    /** Each is also the lock for its own contents. */
    private final Map<Long, ArrayDeque<Waiter>> entering = new HashMap<>();

    private final Map<Long, ArrayDeque<Waiter>> waiting = new HashMap<>();

    public void enter(GuestThread thread, @Ref long object) {
        if (FastPaths.tryLock(thread.env(), object)) {
            return;
        }
        if (thread.heldLocks().isAtLimit()) {
            throw Throwables.stackOverflow(thread);
        }
        if (thread.heldLocks().holds(object)) {
            thread.heldLocks().push(object | FastPaths.REENTERED);
        } else {
            acquire(thread, object);
            thread.heldLocks().push(object);
        }
    }

    public void exit(GuestThread thread, @Ref long object) {
        if (FastPaths.tryUnlock(thread.env(), object)) {
            return;
        }
        long entry = thread.heldLocks().remove(object);
        if (entry == 0) {
            throw notOwner(thread);
        }
        if (entry == object) {
            release(object);
        }
    }

    /** Gives up the locks that a thread still holds when it ends. */
    public void releaseAll(GuestThread thread) {
        long[] held = thread.heldLocks().objects();
        for (int i = held.length - 1; i >= 0; i--) {
            exit(thread, held[i]);
        }
    }

    private void acquire(GuestThread thread, @Ref long object) {
        for (int spins = 0; ; spins++) {
            int header = Memory.UNSAFE.getIntVolatile(null, object);
            if ((header & ObjectLayout.LOCKED) == 0) {
                if (Memory.UNSAFE.compareAndSetInt(null, object, header, header | ObjectLayout.LOCKED)) {
                    thread.awaitedMonitor = 0;
                    return;
                }
            } else if (spins < SPINS) {
                Thread.onSpinWait();
            } else {
                awaitRelease(thread, object, header);
                spins = 0;
            }
        }
    }

    private void awaitRelease(GuestThread thread, @Ref long object, int lockedHeader) {
        Waiter waiter = new Waiter(thread);
        synchronized (entering) {
            if (!Memory.UNSAFE.compareAndSetInt(null, object, lockedHeader, lockedHeader | ObjectLayout.CONTENDED)) {
                return;
            }
            enqueue(entering, object, waiter);
        }
        thread.awaitedMonitor = object;
        thread.setStatus(GuestThread.BLOCKED_ON_MONITOR);
        while (!waiter.signalled) {
            thread.block(0);
        }
        thread.setStatus(GuestThread.RUNNABLE);
    }

    private void release(@Ref long object) {
        Waiter next;
        synchronized (entering) {
            next = dequeue(entering, object);
            int cleared =
                    entering.containsKey(object) ? ObjectLayout.LOCKED : ObjectLayout.LOCKED | ObjectLayout.CONTENDED;
            Memory.UNSAFE.getAndBitwiseAndInt(null, object, ~cleared);
        }
        if (next != null) {
            next.thread.wake();
        }
    }

    /** What {@link Object#wait} does. A timeout of 0 is none. */
    public void await(GuestThread thread, @Ref long object, long timeoutNanos) {
        requireOwner(thread, object);
        thread.throwIfInterrupted(null);
        Waiter waiter = new Waiter(thread);
        synchronized (waiting) {
            enqueue(waiting, object, waiter);
        }
        thread.awaitedMonitor = object;
        thread.setStatus(timeoutNanos == 0 ? GuestThread.WAITING : GuestThread.TIMED_WAITING);
        release(object);
        long start = System.nanoTime();
        while (!waiter.signalled && !thread.isInterrupted()) {
            long left = timeoutNanos == 0 ? 0 : timeoutNanos - (System.nanoTime() - start);
            if (timeoutNanos != 0 && left <= 0) {
                break;
            }
            thread.block(left);
        }
        withdraw(object, waiter);
        acquire(thread, object);
        thread.setStatus(GuestThread.RUNNABLE);
        if (!waiter.signalled) {
            thread.throwIfInterrupted(null);
        }
    }

    private void withdraw(@Ref long object, Waiter waiter) {
        synchronized (waiting) {
            ArrayDeque<Waiter> queue = waiter.signalled ? null : waiting.get(object);
            if (queue != null && queue.remove(waiter) && queue.isEmpty()) {
                waiting.remove(object);
            }
        }
    }

    /** What {@link Object#notify} and {@link Object#notifyAll} do. */
    public void signal(GuestThread thread, @Ref long object, boolean all) {
        requireOwner(thread, object);
        synchronized (waiting) {
            for (Waiter next = dequeue(waiting, object); next != null; next = all ? dequeue(waiting, object) : null) {
                next.thread.wake();
            }
        }
    }

    private static void enqueue(Map<Long, ArrayDeque<Waiter>> queues, @Ref long object, Waiter waiter) {
        ArrayDeque<Waiter> queue = queues.get(object);
        if (queue == null) {
            queue = new ArrayDeque<>(2);
            queues.put(object, queue);
        }
        queue.add(waiter);
    }

    private static @Nullable Waiter dequeue(Map<Long, ArrayDeque<Waiter>> queues, @Ref long object) {
        ArrayDeque<Waiter> queue = queues.get(object);
        if (queue == null) {
            return null;
        }
        Waiter first = queue.remove();
        first.signalled = true;
        if (queue.isEmpty()) {
            queues.remove(object);
        }
        return first;
    }

    private static void requireOwner(GuestThread thread, @Ref long object) {
        if (!thread.heldLocks().holds(object)) {
            throw notOwner(thread);
        }
    }

    private static GuestException notOwner(GuestThread thread) {
        return Throwables.create(thread, "java/lang/IllegalMonitorStateException", "current thread is not owner");
    }
}
