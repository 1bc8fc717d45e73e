package dev.belljar.vm.gate.descriptor;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A host input stream as a descriptor. Nothing can wake a host stream's read, so one that may block is made on a
 * fetching thread while the guest waits on this object's monitor. No more is fetched than the guest asked for.
 */
public final class StreamSource extends Descriptor {
    private static final int MAX_READ_BYTES = 64 * 1024;
    private static final int FETCHER_IDLE_SECONDS = 1;

    private final InputStream stream;
    private final boolean owned;
    private final BlockedCalls blockedCalls;
    private @Nullable ExecutorService fetcher;
    private boolean fetching;
    private @Nullable Fetched fetched;
    private long wakeUps;
    private boolean disposed;

    /** The outcome of one host read: some bytes, none at the end of the input, or a failure. */
    private record Fetched(ByteBuffer bytes, @Nullable IOException failure) {}

    /** A stream that is not {@code owned} belongs to the host, and stays open when the guest closes it. */
    public StreamSource(InputStream stream, boolean owned, BlockedCalls blockedCalls) {
        this.stream = stream;
        this.owned = owned;
        this.blockedCalls = blockedCalls;
    }

    @Override
    public synchronized int read(ByteBuffer target) throws IOException {
        while (fetched == null) {
            if (disposed) {
                return END;
            }
            if (!fetching) {
                startFetch(Math.min(target.remaining(), MAX_READ_BYTES));
            } else if (!awaitFetch()) {
                return INTERRUPTED;
            }
        }
        Fetched outcome = fetched;
        ByteBuffer bytes = outcome.bytes();
        int count = Math.min(bytes.remaining(), target.remaining());
        target.put(bytes.slice(bytes.position(), count));
        if (!bytes.position(bytes.position() + count).hasRemaining()) {
            fetched = null;
        }
        if (outcome.failure() != null) {
            throw outcome.failure();
        }
        return count == 0 ? END : count;
    }

    @Override
    public synchronized int available() throws IOException {
        if (fetched != null) {
            return fetched.bytes().remaining();
        }
        return fetching || disposed ? 0 : stream.available();
    }

    private void startFetch(int wantedBytes) throws IOException {
        int ready = stream.available();
        if (ready > 0) {
            fetched = fetch(Math.min(ready, wantedBytes));
            return;
        }
        if (fetcher == null) {
            fetcher = new ThreadPoolExecutor(
                    0,
                    1,
                    FETCHER_IDLE_SECONDS,
                    TimeUnit.SECONDS,
                    new LinkedBlockingQueue<>(),
                    Thread.ofPlatform().daemon().name("belljar-input").factory());
        }
        fetcher.execute(() -> deliver(fetch(wantedBytes)));
        fetching = true;
    }

    private Fetched fetch(int wantedBytes) {
        byte[] bytes = new byte[wantedBytes];
        try {
            return new Fetched(ByteBuffer.wrap(bytes, 0, Math.max(stream.read(bytes), 0)), null);
        } catch (IOException failure) {
            return new Fetched(ByteBuffer.allocate(0), failure);
        } catch (RuntimeException failure) {
            return new Fetched(ByteBuffer.allocate(0), new IOException(failure));
        }
    }

    private synchronized void deliver(Fetched outcome) {
        fetching = false;
        fetched = disposed ? null : outcome;
        notifyAll();
    }

    /** Returns false if the caller was woken first. */
    private boolean awaitFetch() throws IOException {
        long wakeUpsBefore = wakeUps;
        blockedCalls.enter(this::wakeReaders);
        try {
            while (fetching && !disposed && wakeUps == wakeUpsBefore) {
                wait();
            }
            return !fetching || disposed;
        } catch (InterruptedException _) {
            throw new InterruptedIOException("The host interrupted the thread");
        } finally {
            blockedCalls.leave();
        }
    }

    private synchronized void wakeReaders() {
        wakeUps++;
        notifyAll();
    }

    @Override
    protected synchronized void dispose() throws IOException {
        disposed = true;
        notifyAll();
        if (fetcher != null) {
            fetcher.shutdown();
        }
        if (owned) {
            stream.close();
        }
    }
}
