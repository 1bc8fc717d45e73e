package dev.belljar.vm.gate.descriptor;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * Something a guest has open. It lives until its last holder releases it. Any thread may call any method, and
 * releasing it ends the calls blocked in it.
 */
public abstract class Descriptor {
    // These have the values of sun.nio.ch.IOStatus.

    /** A read found the end of the input. */
    public static final int END = -1;

    /** The call would have had to wait. */
    public static final int WOULD_BLOCK = -2;

    /** The call was woken before it had done anything; the caller may repeat it. */
    public static final int INTERRUPTED = -3;

    private final Object holderLock = new Object();
    private int holders = 1;

    /** Reads into a buffer that has room, and returns the count or one of the negative constants. */
    public int read(ByteBuffer target) throws IOException {
        throw Errno.EBADF.exception();
    }

    /** Writes some of the buffer, and returns the count or one of the negative constants. */
    public int write(ByteBuffer source) throws IOException {
        throw Errno.EBADF.exception();
    }

    /** Reads into some of the buffers, in order; the first has room. */
    public long read(ByteBuffer[] targets) throws IOException {
        return read(targets[0]);
    }

    /** Writes some of the buffers, in order. */
    public long write(ByteBuffer[] sources) throws IOException {
        long written = 0;
        for (ByteBuffer source : sources) {
            written += source.remaining();
            writeFully(source);
        }
        return written;
    }

    /** Writes all of the buffer, however long that takes. */
    public final void writeFully(ByteBuffer source) throws IOException {
        while (source.hasRemaining()) {
            if (write(source) == WOULD_BLOCK) {
                throw Errno.EAGAIN.exception();
            }
        }
    }

    /** How many bytes can be read without waiting. */
    public int available() throws IOException {
        return 0;
    }

    /** Adds a holder, who must {@link #release} it. */
    public final Descriptor retain() {
        synchronized (holderLock) {
            holders++;
        }
        return this;
    }

    public final void release() throws IOException {
        synchronized (holderLock) {
            if (--holders != 0) {
                return;
            }
        }
        dispose();
    }

    /** Gives the host's resources back and wakes blocked calls. It may be called more than once. */
    protected abstract void dispose() throws IOException;
}
