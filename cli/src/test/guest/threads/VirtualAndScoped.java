// Checks virtual threads that sleep, block and get interrupted, and ScopedValue bindings.
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

public class VirtualAndScoped {
    static final ScopedValue<String> USER = ScopedValue.newInstance();
    static final Object LOCK = new Object();
    static int shared;

    static long nested(int depth, long carried) throws InterruptedException {
        if (depth == 0) {
            Thread.sleep(2);
            Thread.yield();
            return USER.get().length();
        }
        return carried + nested(depth - 1, carried * 2);
    }

    public static void main(String[] args) throws Exception {
        Thread first = Thread.ofVirtual().name("v-", 3).unstarted(() -> {
            Thread t = Thread.currentThread();
            System.out.println(t.getName() + " " + t.isVirtual() + " " + t.isDaemon() + " "
                    + t.getThreadGroup().getName());
            try {
                Thread.sleep(600_000);
            } catch (InterruptedException e) {
                System.out.println("woken by interrupt");
            }
        });
        first.start();
        while (first.getState() != Thread.State.TIMED_WAITING) {
            Thread.sleep(1);
        }
        first.interrupt();
        first.join();
        List<Future<Long>> results = new ArrayList<>();
        CountDownLatch everyone = new CountDownLatch(500);
        try (ExecutorService pool = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 500; i++) {
                int id = i;
                results.add(pool.submit(() -> ScopedValue.where(USER, "u" + id).call(() -> {
                    everyone.countDown();
                    everyone.await();
                    synchronized (LOCK) {
                        int seen = shared;
                        Thread.yield();
                        shared = seen + 1;
                    }
                    return nested(10, id);
                })));
            }
        }
        System.out.println(results.stream().mapToLong(Future::resultNow).sum() + " " + shared);
        ScopedValue.where(USER, "outer").run(() -> {
            try {
                ScopedValue.where(USER, "inner").run(() -> {
                    throw new IllegalStateException(USER.get());
                });
            } catch (IllegalStateException e) {
                System.out.println(e.getMessage() + " then " + USER.get());
            }
        });
        System.out.println(USER.isBound() + " " + USER.orElse("nobody"));
    }
}
