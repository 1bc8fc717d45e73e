package dev.belljar.benchmarks;

import dev.belljar.api.Belljar;
import dev.belljar.api.BelljarBuilder;
import dev.belljar.api.Engine;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Times the same class files on the interpreter, the JIT and the host. A call into a guest crosses threads, so each
 * invocation runs a batch long enough to hide that, and the score is the secondary result {@code operations}.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.SECONDS)
@Fork(value = 1, jvmArgsPrepend = "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED")
public class WorkloadBenchmark {
    private static final String KERNELS = "dev.belljar.benchmarks.guest.kernels.";
    private static final long BATCH_NANOS = 10_000_000;
    private static final int LARGEST_BATCH = 1 << 30;

    /** A bundled class, or one on {@link #classPath}. */
    @Param({KERNELS + "Fib", KERNELS + "Sieve", KERNELS + "BinaryTrees"})
    public String workload = "";

    @Param
    public Contender contender = Contender.JIT;

    @Param("")
    public String classPath = "";

    /** Options for Belljar, one to a line. */
    @Param("")
    public String vmOptions = "";

    @SuppressWarnings("NullAway.Init") // JMH calls open first.
    private Session session;

    private int batch = 1;
    private long checksum;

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
        private long allocatedBefore;
        private long collectingBefore;

        @Setup(Level.Iteration)
        public void begin(WorkloadBenchmark benchmark) {
            allocatedBefore = benchmark.session.allocatedBytes();
            collectingBefore = benchmark.session.collectionNanos();
        }

        @TearDown(Level.Iteration)
        public void end(WorkloadBenchmark benchmark) {
            allocatedBytes = benchmark.session.allocatedBytes() - allocatedBefore;
            collectionNanos = benchmark.session.collectionNanos() - collectingBefore;
            checksumHigh = benchmark.checksum >>> Integer.SIZE;
            checksumLow = benchmark.checksum & 0xFFFF_FFFFL;
        }
    }

    @Setup(Level.Trial)
    public void open() throws IOException {
        List<Path> entries = new ArrayList<>(List.of(Suite.location()));
        if (!classPath.isEmpty()) {
            Stream.of(classPath.split(File.pathSeparator)).map(Path::of).forEach(entries::add);
        }
        session = contender == Contender.HOST
                ? new HostSession(workload, entries)
                : new GuestSession(workload, configureGuest().classPath(entries));
        // An empty batch waits until the guest has booted.
        session.run(0);
    }

    private BelljarBuilder configureGuest() {
        BelljarBuilder builder = vmOptions.isEmpty()
                ? Belljar.builder().maxHeapBytes(Runtime.getRuntime().maxMemory())
                : ServiceLoader.load(OptionParser.class)
                        .findFirst()
                        .orElseThrow()
                        .parse(vmOptions.lines().toList());
        return contender == Contender.INTERPRETER ? builder.engine(Engine.INTERPRETED) : builder;
    }

    @Benchmark
    public void run(Rate rate, Totals totals) throws IOException {
        long start = System.nanoTime();
        checksum = session.run(batch);
        rate.operations += batch;
        totals.finished += batch;
        if (System.nanoTime() - start < BATCH_NANOS && batch < LARGEST_BATCH) {
            batch *= 2;
        }
    }

    @TearDown(Level.Trial)
    public void close() throws IOException {
        session.close();
    }
}
