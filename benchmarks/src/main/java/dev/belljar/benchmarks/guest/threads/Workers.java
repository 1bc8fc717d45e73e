package dev.belljar.benchmarks.guest.threads;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs one task on each of a few long-lived threads. */
final class Workers {
    static final int COUNT = 4;

    private final ExecutorService pool = Executors.newFixedThreadPool(COUNT, task -> {
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        return thread;
    });

    /** What each thread does, given its number. */
    interface Task {
        long run(int worker) throws InterruptedException;
    }

    /** Returns the sum of the results. */
    long runAll(Task task) {
        List<Future<Long>> results = new ArrayList<>();
        for (int i = 0; i < COUNT; i++) {
            int worker = i;
            results.add(pool.submit(() -> task.run(worker)));
        }
        try {
            long sum = 0;
            for (Future<Long> result : results) {
                sum += result.get();
            }
            return sum;
        } catch (InterruptedException | ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }
}
