import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** What other threads can see of a thread, and how each way of blocking ends. */
public class ThreadStates {
    static final Object LOCK = new Object();

    interface Blocking {
        void run() throws InterruptedException;
    }

    public static void main(String[] args) throws Exception {
        observe(Thread.State.TIMED_WAITING, () -> Thread.sleep(Long.MAX_VALUE));
        observe(Thread.State.WAITING, () -> new CountDownLatch(1).await());
        observe(Thread.State.TIMED_WAITING, () -> LockSupport.parkUntil(Long.MAX_VALUE));
        observe(Thread.State.TIMED_WAITING, () -> LockSupport.parkNanos(Long.MAX_VALUE));
        observe(Thread.State.TIMED_WAITING, () -> {
            synchronized (LOCK) {
                LOCK.wait(Long.MAX_VALUE);
            }
        });
        LockSupport.parkUntil(1);
        LockSupport.parkUntil(Long.MIN_VALUE);
        LockSupport.unpark(Thread.currentThread());
        Thread.sleep(Duration.ofNanos(1));
        LockSupport.park();
        Thread.currentThread().interrupt();
        try {
            Thread.sleep(0);
        } catch (InterruptedException e) {
            System.out.println(e + " " + Thread.interrupted());
        }
        for (long stackBytes : new long[] {1, 100_001, 1 << 20}) {
            Thread thread = new Thread(null, ThreadStates::recurse, "deep", stackBytes);
            thread.setUncaughtExceptionHandler((t, e) -> System.out.println(t.getName() + " " + t.isAlive() + " " + e));
            thread.start();
            thread.join();
            System.out.println(thread.getState() + " " + thread.getThreadGroup() + " " + thread.getStackTrace().length);
        }
        Thread main = Thread.currentThread();
        System.out.println(main + " " + main.getThreadGroup().getParent() + " " + Thread.activeCount());
        System.out.println(Arrays.stream(Thread.getAllStackTraces().get(main))
                .map(StackTraceElement::getMethodName)
                .toList());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook after " + main.getState())));
        new Thread(() -> {
                    try {
                        main.join();
                    } catch (InterruptedException e) {
                        throw new AssertionError(e);
                    }
                    System.out.println("outlived main");
                })
                .start();
        main.setUncaughtExceptionHandler((t, e) -> {
            throw new IllegalStateException("in the handler");
        });
        throw new IllegalArgumentException("in main");
    }

    static void recurse() {
        recurse();
    }

    static void observe(Thread.State state, Blocking blocking) throws InterruptedException {
        Thread thread = new Thread(() -> {
            try {
                blocking.run();
            } catch (InterruptedException e) {
                System.out.println(e);
            }
            System.out.println("still interrupted: " + Thread.interrupted());
        });
        thread.start();
        while (thread.getState() != state) {
            Thread.yield();
        }
        System.out.println(List.of(thread.getStackTrace()));
        thread.interrupt();
        thread.join();
    }
}
