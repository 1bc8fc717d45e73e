package dev.belljar.vm.gate.descriptor;

import org.jspecify.annotations.Nullable;

/** Counts the bytes of a guest's standard output and error together, and drops those past a limit. */
public final class OutputMeter {
    private long bytesLeft;
    private volatile @Nullable Runnable listener;

    public OutputMeter(long maxBytes) {
        bytesLeft = maxBytes;
    }

    /** The listener runs on the writing thread, after the last bytes that fit have been written. */
    public void whenExceeded(Runnable newListener) {
        listener = newListener;
    }

    /** How many of these bytes may be written. */
    synchronized int admit(int bytes) {
        int admitted = (int) Math.min(bytes, bytesLeft);
        bytesLeft -= admitted;
        return admitted;
    }

    void exceeded() {
        Runnable current = listener;
        if (current != null) {
            current.run();
        }
    }
}
