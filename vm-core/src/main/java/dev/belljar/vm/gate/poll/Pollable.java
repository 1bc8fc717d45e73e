package dev.belljar.vm.gate.poll;

import dev.belljar.vm.gate.descriptor.Descriptor;
import dev.belljar.vm.gate.descriptor.Errno;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.GatheringByteChannel;
import java.nio.channels.ScatteringByteChannel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A descriptor over a host channel. That channel is left non-blocking: where the guest expects to wait, the wait is in a
 * selector, from which the thread can be woken.
 */
public abstract class Pollable extends Descriptor {
    /** The event that there is input or a connection to accept, with the value of POLLIN and EPOLLIN. */
    public static final int READABLE = 1;

    /** The event that there is room for output or a connection is made, with the value of POLLOUT and EPOLLOUT. */
    public static final int WRITABLE = 4;

    private static final int INPUT_OPERATIONS = SelectionKey.OP_READ | SelectionKey.OP_ACCEPT;
    private static final int OUTPUT_OPERATIONS = SelectionKey.OP_WRITE | SelectionKey.OP_CONNECT;

    private final Readiness readiness;
    private final Set<EventPoll> watchers = ConcurrentHashMap.newKeySet(1);
    private volatile boolean blocking = true;

    protected Pollable(Readiness readiness) {
        this.readiness = readiness;
    }

    protected abstract SelectableChannel channel();

    public final void setBlocking(boolean waits) {
        blocking = waits;
    }

    protected final boolean isBlocking() {
        return blocking;
    }

    /** Waits for one of the events, for ever if the time is negative. Returns false if woken or out of time. */
    public final boolean poll(int events, long timeoutMillis) throws IOException {
        return readiness.await(events, timeoutMillis, this) > 0;
    }

    /** Call when an operation could not proceed. Returns 0 to try it again, or else the status to give the guest. */
    protected final int stall(int events) throws IOException {
        return blocking && poll(events, -1) ? 0 : stalledStatus();
    }

    /** The status for an operation that {@link #stall} ended. */
    public final int stalledStatus() {
        return blocking ? INTERRUPTED : WOULD_BLOCK;
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        return (int) read(new ByteBuffer[] {target});
    }

    @Override
    public long read(ByteBuffer[] targets) throws IOException {
        if (!(channel() instanceof ScatteringByteChannel input)) {
            throw Errno.EBADF.exception();
        }
        long result;
        do {
            result = targets.length == 1 ? input.read(targets[0]) : input.read(targets);
        } while (result == 0 && (result = stall(READABLE)) == 0);
        return result;
    }

    @Override
    public int write(ByteBuffer source) throws IOException {
        return (int) write(new ByteBuffer[] {source});
    }

    @Override
    public long write(ByteBuffer[] sources) throws IOException {
        if (!(channel() instanceof GatheringByteChannel output)) {
            throw Errno.EBADF.exception();
        }
        long wanted = 0;
        for (ByteBuffer source : sources) {
            wanted += source.remaining();
        }
        long written = 0;
        int status;
        do {
            written += sources.length == 1 ? output.write(sources[0]) : output.write(sources);
        } while ((status = written < wanted ? stall(WRITABLE) : WOULD_BLOCK) == 0);
        return written > 0 || wanted == 0 ? written : status;
    }

    final int operationsFor(int events) {
        int operations =
                ((events & READABLE) != 0 ? INPUT_OPERATIONS : 0) | ((events & WRITABLE) != 0 ? OUTPUT_OPERATIONS : 0);
        return operations & channel().validOps();
    }

    static int eventsFor(int operations) {
        return ((operations & INPUT_OPERATIONS) != 0 ? READABLE : 0)
                | ((operations & OUTPUT_OPERATIONS) != 0 ? WRITABLE : 0);
    }

    final void watchedBy(EventPoll watcher) {
        if (watchers.add(watcher)) {
            watchers.removeIf(EventPoll::isClosed);
        }
    }

    /** Ends all use of the channel. The guest does this before closing, so that the number is not yet reused. */
    public final void disconnect() throws IOException {
        channel().close();
        // The host keeps a closed channel's socket open until every selector has let go of it.
        for (EventPoll watcher : watchers) {
            watcher.forgetClosed();
        }
        watchers.clear();
    }

    @Override
    protected void dispose() throws IOException {
        disconnect();
    }
}
