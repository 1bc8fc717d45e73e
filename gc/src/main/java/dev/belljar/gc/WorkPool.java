package dev.belljar.gc;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Where markers leave work for each other. Marking is over when the pool is empty and no helper is busy, so the leader
 * never waits for a helper that has not been scheduled.
 */
final class WorkPool {
    private static final int MAX_PARCEL = 512;

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final MarkStack items = new MarkStack();
    private volatile boolean empty = true;
    private volatile boolean quiet = true;
    private int busyHelpers;
    private boolean closed;
    private @Nullable Throwable failure;

    boolean isEmpty() {
        return empty;
    }

    /** Whether the leader is alone. Only its own {@link #offer} can end that. */
    boolean isQuiet() {
        return quiet;
    }

    void offer(MarkStack from) {
        lock.lock();
        try {
            from.moveOldest(Math.min(MAX_PARCEL, from.size() / 2), items);
            publish();
            changed.signal();
        } finally {
            lock.unlock();
        }
    }

    /** Waits for work, and returns false once marking is over. */
    boolean takeAsLeader(MarkStack into) {
        lock.lock();
        try {
            while (items.isEmpty() && busyHelpers > 0) {
                changed.awaitUninterruptibly();
            }
            if (failure instanceof Error error) {
                throw error;
            }
            if (failure != null) {
                throw new IllegalStateException("A marking thread failed", failure);
            }
            return take(into);
        } finally {
            lock.unlock();
        }
    }

    /** Waits for work, and returns false once the pool is closed. The helper is busy until it calls {@link #rest}. */
    boolean takeAsHelper(MarkStack into) {
        lock.lock();
        try {
            while (items.isEmpty() && !closed) {
                changed.awaitUninterruptibly();
            }
            if (closed) {
                return false;
            }
            busyHelpers++;
            return take(into);
        } finally {
            lock.unlock();
        }
    }

    void rest(@Nullable Throwable thrown) {
        lock.lock();
        try {
            failure = failure == null ? thrown : failure;
            busyHelpers--;
            publish();
            if (busyHelpers == 0) {
                changed.signalAll();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Returns once the helpers have left the heap, as they may still be in it after a failed collection. */
    void close() {
        lock.lock();
        try {
            closed = true;
            while (busyHelpers > 0) {
                changed.awaitUninterruptibly();
            }
            items.discard();
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    private boolean take(MarkStack into) {
        while (!items.isEmpty()) {
            into.push(items.pop());
        }
        publish();
        return !into.isEmpty();
    }

    private void publish() {
        empty = items.isEmpty();
        quiet = empty && busyHelpers == 0;
    }
}
