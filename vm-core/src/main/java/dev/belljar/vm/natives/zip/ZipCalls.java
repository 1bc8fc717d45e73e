package dev.belljar.vm.natives.zip;

import dev.belljar.vm.gate.ZipStreams;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.nio.ByteBuffer;

/** What the natives of the inflater and the deflater share. */
final class ZipCalls {
    private static final int WRITTEN_SHIFT = 31;
    private static final long FINISHED = 1L << 62;
    private static final long NEEDS_DICTIONARY = 1L << 63;

    private ZipCalls() {}

    static ZipStreams streams(GuestThread thread) {
        return thread.vm().gate().zipStreams();
    }

    static long register(GuestThread thread, AutoCloseable stream) {
        long handle = streams(thread).add(stream);
        if (handle == 0) {
            throw Throwables.create(thread, "java/lang/OutOfMemoryError", "Too many inflaters and deflaters are open");
        }
        return handle;
    }

    /** The outcome of a step, packed as the library expects it. */
    static long outcome(ByteBuffer input, ByteBuffer output, boolean finished, boolean needsDictionary) {
        return input.position()
                | (long) output.position() << WRITTEN_SHIFT
                | (finished ? FINISHED : 0)
                | (needsDictionary ? NEEDS_DICTIONARY : 0);
    }
}
