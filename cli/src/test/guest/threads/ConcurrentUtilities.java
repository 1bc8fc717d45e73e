// Checks atomics, locks, queues, executors, fork/join, parallel streams and CompletableFuture.
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.RecursiveTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

public class ConcurrentUtilities {
    static class Fib extends RecursiveTask<Integer> {
        final int n;

        Fib(int n) {
            this.n = n;
        }

        protected Integer compute() {
            if (n < 2) {
                return n;
            }
            Fib f = new Fib(n - 1);
            f.fork();
            return new Fib(n - 2).compute() + f.join();
        }
    }

    static long guarded;

    public static void main(String[] args) throws Exception {
        AtomicLong atomic = new AtomicLong();
        LongAdder adder = new LongAdder();
        AtomicIntegerArray slots = new AtomicIntegerArray(3);
        ReentrantLock lock = new ReentrantLock();
        CyclicBarrier barrier = new CyclicBarrier(4, () -> System.out.println("barrier tripped"));
        ConcurrentHashMap<Integer, Integer> map = new ConcurrentHashMap<>();
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(4);
        try (ExecutorService pool = Executors.newFixedThreadPool(4)) {
            List<Future<Integer>> futures = new ArrayList<>();
            for (int t = 0; t < 4; t++) {
                futures.add(pool.submit(() -> {
                    barrier.await();
                    for (int i = 0; i < 10_000; i++) {
                        atomic.addAndGet(1L << 31);
                        adder.increment();
                        slots.incrementAndGet(i % 3);
                        map.merge(i % 500, 1, Integer::sum);
                        lock.lock();
                        try {
                            guarded += i;
                        } finally {
                            lock.unlock();
                        }
                    }
                    for (int i = 0; i < 100; i++) {
                        queue.put(i);
                    }
                    return 1;
                }));
            }
            int taken = 0;
            for (int i = 0; i < 400; i++) {
                taken += queue.take();
            }
            for (Future<Integer> f : futures) {
                taken += f.get();
            }
            System.out.println(atomic + " " + adder + " " + slots + " " + guarded + " " + map.size() + " "
                    + new TreeSet<>(map.values()) + " " + taken);
            try {
                pool.submit(() -> 1 / queue.size()).get();
            } catch (ExecutionException e) {
                System.out.println(e.getCause().getClass().getName());
            }
            System.out.println(CompletableFuture.supplyAsync(() -> 6, pool)
                    .thenCombine(CompletableFuture.supplyAsync(() -> 7), (a, b) -> a * b)
                    .thenApplyAsync(v -> {
                        if (v == 42) {
                            throw new IllegalStateException("v" + v);
                        }
                        return "";
                    })
                    .exceptionally(e -> "recovered " + e.getCause().getMessage())
                    .join());
        }
        System.out.println(new CompletableFuture<String>()
                .completeOnTimeout("timed out", 10, TimeUnit.MILLISECONDS)
                .get());
        System.out.println(ForkJoinPool.commonPool().invoke(new Fib(20)) + " "
                + LongStream.range(0, 100_000).parallel().map(v -> v * v).sum());
        System.out.println(IntStream.range(0, 5000)
                .parallel()
                .filter(v -> v % 613 == 0)
                .boxed()
                .toList());
    }
}
