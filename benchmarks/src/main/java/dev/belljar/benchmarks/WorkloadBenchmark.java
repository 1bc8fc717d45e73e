package dev.belljar.benchmarks;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Times the same class files on the interpreter, the JIT and the host. A call into a guest crosses threads, so each
 * invocation runs a batch long enough to hide that, and the score is the secondary result {@code operations}.
 */
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.SECONDS)
@Fork(value = 1, jvmArgsPrepend = "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED")
public class WorkloadBenchmark {
    private static final long BATCH_NANOS = 10_000_000;
    private static final int LARGEST_BATCH = 1 << 30;

    /** JMH divides this by the time. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.OPERATIONS)
    public static class Rate {
        public long operations;
    }

    /** What one iteration did. JMH carries counters as doubles, so the checksum travels in halves. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Totals {
        public long finished;
        public long allocatedBytes;
        public long collectionNanos;
        public long checksumHigh;
        public long checksumLow;

        @SuppressWarnings("NullAway.Init") // JMH calls begin first.
        private Session session;

        private int batch = 1;
        private long allocatedBefore;
        private long collectingBefore;

        /** The only way to the trial: JMH makes a separate instance for each place that asks for one. */
        @Setup(Level.Iteration)
        public void begin(Trial trial) {
            session = trial.session();
            allocatedBefore = session.allocatedBytes();
            collectingBefore = session.collectionNanos();
        }

        /** Returns the number of operations. */
        private int runBatch() throws IOException {
            int operations = batch;
            long start = System.nanoTime();
            long checksum = session.run(operations);
            if (System.nanoTime() - start < BATCH_NANOS && batch < LARGEST_BATCH) {
                batch *= 2;
            }
            finished += operations;
            checksumHigh = checksum >>> Integer.SIZE;
            checksumLow = checksum & 0xFFFF_FFFFL;
            return operations;
        }

        @TearDown(Level.Iteration)
        public void end() {
            allocatedBytes = session.allocatedBytes() - allocatedBefore;
            collectionNanos = session.collectionNanos() - collectingBefore;
        }
    }

    @Benchmark
    public void run(Rate rate, Totals totals) throws IOException {
        rate.operations += totals.runBatch();
    }
}
