// Checks that racing threads run an initialiser once and wait for it, and checks thread-local values.
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

public class SharedInitialisation {
    static final AtomicInteger RUNS = new AtomicInteger();
    static CountDownLatch arrived;

    static void linger() {
        RUNS.incrementAndGet();
        try {
            arrived.await();
            Thread.sleep(30);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static class Slow {
        static int value = 1;

        static {
            linger();
            value = 2;
        }

        static int get() {
            return value;
        }

        int own = value;
    }

    static class Failing {
        static int value;

        static {
            linger();
            value = 1 / value;
        }
    }

    static List<String> race(java.util.function.IntFunction<Object> use) throws InterruptedException {
        arrived = new CountDownLatch(6);
        List<String> seen = Collections.synchronizedList(new ArrayList<>());
        Thread[] threads = new Thread[6];
        for (int i = 0; i < 6; i++) {
            int id = i;
            threads[i] = Thread.ofPlatform().start(() -> {
                arrived.countDown();
                try {
                    seen.add(String.valueOf(use.apply(id)));
                } catch (LinkageError e) {
                    seen.add(e.getClass().getSimpleName());
                }
            });
        }
        for (Thread t : threads) {
            t.join();
        }
        Collections.sort(seen);
        return seen;
    }

    public static void main(String[] args) throws Exception {
        System.out.println(
                race(i -> i % 3 == 0 ? Slow.value : i % 3 == 1 ? Slow.get() : new Slow().own) + " runs " + RUNS);
        System.out.println(race(i -> Failing.value) + " runs " + RUNS);
        ThreadLocal<Integer> own = ThreadLocal.withInitial(() -> 10);
        InheritableThreadLocal<String> handed = new InheritableThreadLocal<>();
        own.set(500);
        handed.set("parent");
        System.out.println(race(i -> {
            own.set(own.get() + i);
            handed.set(handed.get() + i);
            return own.get() + handed.get();
        }));
        System.out.println(own.get() + " " + handed.get());
    }
}
