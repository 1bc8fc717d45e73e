import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Threads that C attaches, and threads that stay in C, through threads.c. */
public class NativeThreads {
    static final int PLAIN = 0;
    static final int NAMED_DAEMON = 1;
    static final int DETACH_AT_EXIT = 2;
    static final int STACK = 8 << 20;

    static native void prepare();

    static native int runOnThread(int style, int stackBytes, ThreadGroup group, Runnable task);

    static native int detachHere();

    static native int getEnv(int version);

    static native void await();

    static native void signal();

    public static void main(String[] args) throws Exception {
        System.loadLibrary("belljartest");
        prepare();
        System.out.println(detachHere() + " " + getEnv(0x10008) + " " + getEnv(0x10009));
        for (int style = PLAIN; style <= DETACH_AT_EXIT; style++) {
            attach(style);
        }
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> System.out.println("uncaught " + e));
        runOnThread(PLAIN, STACK, null, () -> {
            throw new IllegalStateException("left pending");
        });
        for (int stackBytes : new int[] {256 << 10, STACK}) {
            runOnThread(PLAIN, stackBytes, null, NativeThreads::overflow);
        }
        allocateOnMany();
        collectWhileInC();
    }

    static void attach(int style) {
        Thread[] seen = new Thread[1];
        Runnable task = () -> {
            Thread self = Thread.currentThread();
            seen[0] = self;
            System.out.println(self.getName() + " " + self.getThreadGroup().getName() + " " + self.isDaemon() + " "
                    + self.getState() + " " + detachHere());
        };
        System.out.println(runOnThread(style, STACK, new ThreadGroup("group"), task));
        // Detaching gave up the monitor that C had entered.
        synchronized (task) {
            System.out.println(seen[0].isAlive() + " " + seen[0].getState());
        }
    }

    static int recurse(int depth) {
        return recurse(depth + 1) + 1;
    }

    static void overflow() {
        try {
            recurse(0);
        } catch (StackOverflowError e) {
            System.out.println("overflow");
        }
    }

    static void allocateOnMany() throws InterruptedException {
        AtomicInteger total = new AtomicInteger();
        List<Thread> starters = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            int style = i % 3;
            starters.add(Thread.ofPlatform()
                    .start(() -> runOnThread(style, STACK, null, () -> {
                        Thread.ofPlatform().start(System::gc);
                        total.addAndGet(IntStream.range(0, 500)
                                .map(n -> new byte[n * 4].length)
                                .sum());
                    })));
        }
        for (Thread starter : starters) {
            starter.join();
        }
        System.out.println(total);
    }

    static void collectWhileInC() throws InterruptedException {
        Thread waiter = Thread.ofPlatform().start(NativeThreads::await);
        StackTraceElement[] trace = waiter.getStackTrace();
        while (trace.length == 0 || !trace[0].getMethodName().equals("await")) {
            Thread.sleep(1);
            trace = waiter.getStackTrace();
        }
        System.gc();
        System.out.println(trace[0] + " " + waiter.getState());
        signal();
        waiter.join();
        // Nor does such a thread hold up the exit.
        Thread.ofPlatform().daemon().start(NativeThreads::await);
    }
}
