package dev.belljar.vm.gate.descriptor;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A host output stream as a descriptor. Nothing is held back: each write is flushed. */
public final class StreamSink extends Descriptor {
    private static final int MAX_WRITE_BYTES = 64 * 1024;

    private final OutputStream stream;
    private final boolean owned;
    private final @Nullable OutputMeter meter;
    private int writers;
    private boolean disposed;

    /** A stream that is not {@code owned} belongs to the host, and stays open when the guest closes it. */
    public StreamSink(OutputStream stream, boolean owned) {
        this(stream, owned, null);
    }

    public StreamSink(OutputStream stream, boolean owned, @Nullable OutputMeter meter) {
        this.meter = meter;
        this.stream = stream;
        this.owned = owned;
    }

    @Override
    public int write(ByteBuffer source) throws IOException {
        byte[] bytes = new byte[Math.min(source.remaining(), MAX_WRITE_BYTES)];
        source.get(bytes);
        beginWrite();
        int admitted = meter == null ? bytes.length : meter.admit(bytes.length);
        try {
            stream.write(bytes, 0, admitted);
            stream.flush();
        } finally {
            endWrite();
            if (meter != null && admitted < bytes.length) {
                meter.exceeded();
            }
        }
        return bytes.length;
    }

    private synchronized void beginWrite() throws IOException {
        if (disposed) {
            throw Errno.EBADF.exception();
        }
        writers++;
    }

    private synchronized void endWrite() throws IOException {
        writers--;
        closeIfIdle();
    }

    @Override
    protected synchronized void dispose() throws IOException {
        disposed = true;
        closeIfIdle();
    }

    // Closing a buffered stream waits for a blocked writer, so the last writer closes it instead.
    private void closeIfIdle() throws IOException {
        if (disposed && owned && writers == 0) {
            stream.close();
        }
    }
}
