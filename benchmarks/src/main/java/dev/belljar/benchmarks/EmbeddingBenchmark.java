package dev.belljar.benchmarks;

import dev.belljar.api.Belljar;
import dev.belljar.api.BelljarBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** What a sandboxed VM costs a host that is already warm. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(value = 1, jvmArgsPrepend = "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED")
@SuppressWarnings("NullAway.Init") // JMH calls prepare first.
public class EmbeddingBenchmark {
    private final BelljarBuilder booting = Belljar.builder();
    private final BelljarBuilder restoring = Belljar.builder().timeout(Duration.ofMinutes(1));
    private Path image;
    private Belljar vm;

    @Setup
    public void prepare() throws IOException {
        image = Files.createTempFile("belljar", ".image");
        restoring.writeBootImage(image);
        restoring.bootImage(image);
        vm = restoring.build();
    }

    @TearDown
    public void close() throws IOException {
        vm.close();
        Files.delete(image);
    }

    /** To the guest and back. */
    @Benchmark
    public @Nullable Object call() {
        return add(vm);
    }

    /** A further VM, from its making to the end of its closing, with one call. */
    @Benchmark
    public @Nullable Object openByBooting() {
        return open(booting);
    }

    @Benchmark
    public @Nullable Object openFromImage() {
        return open(restoring);
    }

    private static @Nullable Object open(BelljarBuilder builder) {
        try (Belljar further = builder.build()) {
            return add(further);
        }
    }

    private static @Nullable Object add(Belljar guest) {
        return guest.call("java.lang.Integer", "sum", 1, 2).value();
    }
}
