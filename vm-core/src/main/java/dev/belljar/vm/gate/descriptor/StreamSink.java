package dev.belljar.vm.gate.descriptor;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** A host output stream as a descriptor. Nothing is held back: each write is flushed. */
public final class StreamSink extends Descriptor {
    private static final int MAX_WRITE_BYTES = 64 * 1024;

    private final OutputStream stream;
    private final boolean owned;
    private int writers;
    private boolean disposed;

    /** A stream that is not {@code owned} belongs to the host, and stays open when the guest closes it. */
    public StreamSink(OutputStream stream, boolean owned) {
        this.stream = stream;
        this.owned = owned;
    }

    @Override
    public int write(ByteBuffer source) throws IOException {
        byte[] bytes = new byte[Math.min(source.remaining(), MAX_WRITE_BYTES)];
        source.get(bytes);
        beginWrite();
        try {
            stream.write(bytes);
            stream.flush();
        } finally {
            endWrite();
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
