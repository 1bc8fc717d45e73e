package dev.belljar.vm.gate.poll;

import dev.belljar.vm.gate.descriptor.BlockedCalls;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayDeque;
import java.util.Deque;

/** Lets threads wait for descriptors, each in a selector borrowed from a small pool. */
public final class Readiness {
    private static final int MAX_IDLE_SELECTORS = 16;

    private final BlockedCalls blockedCalls;
    private final Deque<Selector> idle = new ArrayDeque<>();
    private boolean closed;

    public Readiness(BlockedCalls blockedCalls) {
        this.blockedCalls = blockedCalls;
    }

    /** Returns how many are ready or closed; 0 if woken or out of time. A negative time is no limit. */
    public int await(int events, long timeoutMillis, Pollable... descriptors) throws IOException {
        Selector selector = borrow();
        try {
            blockedCalls.enter(selector::wakeup);
            for (Pollable descriptor : descriptors) {
                descriptor.channel().register(selector, descriptor.operationsFor(events));
            }
            return select(selector, timeoutMillis);
        } catch (ClosedChannelException | CancelledKeyException _) {
            return 1;
        } finally {
            blockedCalls.leave();
            giveBack(selector);
        }
    }

    static int select(Selector selector, long timeoutMillis) throws IOException {
        selector.selectedKeys().clear();
        int ready = timeoutMillis == 0 ? selector.selectNow() : selector.select(Math.max(timeoutMillis, 0));
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("The host interrupted the thread");
        }
        return ready;
    }

    private Selector borrow() throws IOException {
        Selector selector;
        synchronized (this) {
            selector = idle.poll();
        }
        return selector != null ? selector : Selector.open();
    }

    private void giveBack(Selector selector) throws IOException {
        for (SelectionKey key : selector.keys()) {
            key.cancel();
        }
        selector.selectNow();
        synchronized (this) {
            if (!closed && idle.size() < MAX_IDLE_SELECTORS) {
                idle.push(selector);
                return;
            }
        }
        selector.close();
    }

    public synchronized void close() throws IOException {
        closed = true;
        while (!idle.isEmpty()) {
            idle.pop().close();
        }
    }
}
