package dev.belljar.vm.gate.poll;

import dev.belljar.vm.gate.descriptor.BlockedCalls;
import dev.belljar.vm.gate.descriptor.Descriptor;
import dev.belljar.vm.gate.descriptor.Errno;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Stands in for a level-triggered epoll instance. One thread at a time is in the host's selector, outside this
 * object's monitor; the others wake it when they have changed something.
 */
public final class EventPoll extends Descriptor {
    /** Set among the events if the interest is to lapse once it has been reported. */
    private static final int ONE_SHOT = 1 << 30;

    private final Selector selector;
    private final BlockedCalls blockedCalls;
    private final Deque<Event> ofClosedChannels = new ArrayDeque<>();
    private boolean selecting;
    private int wantingSelector;

    /** Events of the descriptor with this number, wanted or found. */
    public record Event(int number, int events) {}

    public EventPoll(BlockedCalls blockedCalls) throws IOException {
        this.selector = Selector.open();
        this.blockedCalls = blockedCalls;
    }

    /** Replaces the interest in a descriptor. No events means no interest. */
    public synchronized void watch(Pollable descriptor, int number, int events) throws IOException {
        requireOpen();
        descriptor.watchedBy(this);
        try {
            descriptor.channel().register(selector, descriptor.operationsFor(events), new Event(number, events));
        } catch (ClosedChannelException | CancelledKeyException _) {
            if (events != 0) {
                ofClosedChannels.add(new Event(number, events & ~ONE_SHOT));
            }
        }
        if (selecting) {
            selector.wakeup();
        }
    }

    /** Returns at most so many events, or none once the time is up. A negative time is no limit. */
    public List<Event> take(int maxEvents, long timeoutMillis) throws IOException {
        long start = System.nanoTime();
        List<Event> found = new ArrayList<>();
        long left = timeoutMillis;
        do {
            select(left, found, maxEvents);
            if (timeoutMillis > 0) {
                left = Math.max(timeoutMillis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start), 0);
            }
        } while (found.isEmpty() && left != 0);
        return found;
    }

    /** Waits until there may be an event, and leaves it for {@link #take}. */
    public void awaitEvent(long timeoutMillis) throws IOException {
        select(timeoutMillis, new ArrayList<>(), 0);
    }

    private void select(long timeoutMillis, List<Event> found, int maxEvents) throws IOException {
        boolean hasEvents = claimSelector();
        try {
            blockedCalls.enter(selector::wakeup);
            Readiness.select(selector, hasEvents ? 0 : timeoutMillis);
            harvest(found, maxEvents);
        } catch (ClosedSelectorException _) {
            throw Errno.EBADF.exception();
        } finally {
            blockedCalls.leave();
            yieldSelector();
        }
    }

    private synchronized boolean claimSelector() throws IOException {
        while (selecting || wantingSelector > 0) {
            awaitTurn();
        }
        selecting = true;
        return !ofClosedChannels.isEmpty();
    }

    private synchronized void yieldSelector() {
        selecting = false;
        notifyAll();
    }

    private synchronized void harvest(List<Event> found, int maxEvents) {
        while (found.size() < maxEvents && !ofClosedChannels.isEmpty()) {
            found.add(ofClosedChannels.remove());
        }
        for (SelectionKey key : selector.selectedKeys()) {
            if (found.size() == maxEvents) {
                return;
            }
            try {
                Event wanted = (Event) key.attachment();
                int events = Pollable.eventsFor(key.readyOps() & key.interestOps());
                if (events != 0) {
                    if ((wanted.events() & ONE_SHOT) != 0) {
                        key.interestOps(0);
                    }
                    found.add(new Event(wanted.number(), events));
                }
            } catch (CancelledKeyException _) {
                // A descriptor that has been closed has no events.
            }
        }
    }

    /** Lets go of closed channels before it returns. */
    synchronized void forgetClosed() throws IOException {
        wantingSelector++;
        try {
            while (selecting) {
                selector.wakeup();
                awaitTurn();
            }
            if (!isClosed()) {
                selector.selectNow();
            }
        } finally {
            wantingSelector--;
            notifyAll();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // The callers loop.
    private void awaitTurn() throws IOException {
        try {
            wait();
        } catch (InterruptedException _) {
            throw new InterruptedIOException("The host interrupted the thread");
        }
    }

    boolean isClosed() {
        return !selector.isOpen();
    }

    private void requireOpen() throws IOException {
        if (isClosed()) {
            throw Errno.EBADF.exception();
        }
    }

    @Override
    protected synchronized void dispose() throws IOException {
        selector.close();
    }
}
