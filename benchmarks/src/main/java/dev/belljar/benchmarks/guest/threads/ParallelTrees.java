package dev.belljar.benchmarks.guest.threads;

import dev.belljar.benchmarks.guest.kernels.BinaryTrees;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Several threads allocate at once, sharing nothing but the heap. */
public final class ParallelTrees implements LongSupplier {
    private final Workers workers = new Workers();
    private final List<BinaryTrees> trees =
            Stream.generate(BinaryTrees::new).limit(Workers.COUNT).toList();

    @Override
    public long getAsLong() {
        return workers.runAll(worker -> trees.get(worker).getAsLong());
    }
}
