package dev.belljar.benchmarks;

import java.io.IOException;

/** A workload that has been set up on one contender. */
interface Session extends AutoCloseable {
    /** Returns the checksum. */
    long run(int operations) throws IOException;

    /** Since the JVM started, in all threads. */
    long allocatedBytes();

    /** Since the JVM started. */
    long collectionNanos();

    @Override
    void close() throws IOException;
}
