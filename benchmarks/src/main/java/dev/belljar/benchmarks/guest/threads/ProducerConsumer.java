package dev.belljar.benchmarks.guest.threads;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.LongSupplier;

/** Passes items through a short queue, so that threads keep parking and waking each other. */
public final class ProducerConsumer implements LongSupplier {
    private final Workers workers = new Workers();
    private final BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(64);

    @Override
    public long getAsLong() {
        return workers.runAll(worker -> {
            long received = 0;
            for (int i = 0; i < 5_000; i++) {
                if (worker % 2 == 0) {
                    queue.put(i);
                } else {
                    received += queue.take();
                }
            }
            return received;
        });
    }
}
