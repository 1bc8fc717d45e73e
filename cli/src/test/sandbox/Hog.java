import java.lang.foreign.Arena;
import java.lang.invoke.MethodHandles;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;

/** Uses too much of everything, and tries to carry on when it is stopped. */
public class Hog {
    static long counter;

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print("hook")));
        endless(args[0]);
    }

    /** Tells the host that the next step never ends. */
    static native void ready();

    static void endless(String how) throws Exception {
        Callable<?> step = stepFor(how);
        ready();
        while (true) {
            try {
                step.call();
            } catch (Throwable caught) {
                System.out.print("caught " + caught);
            }
        }
    }

    private static Callable<?> stepFor(String how) throws Exception {
        Object lock = new Object();
        return switch (how) {
            case "spin" -> Hog::spin;
            case "recurse" -> () -> branch(200);
            case "sleep" ->
                () -> {
                    Thread.sleep(Long.MAX_VALUE);
                    return null;
                };
            case "park" ->
                () -> {
                    LockSupport.park();
                    return null;
                };
            case "wait" ->
                () -> {
                    synchronized (lock) {
                        lock.wait();
                    }
                    return null;
                };
            case "read" -> System.in::read;
            case "accept" -> new ServerSocket(0, 1, InetAddress.getLoopbackAddress())::accept;
            case "print" ->
                () -> {
                    System.out.print("out");
                    System.err.print("err");
                    return null;
                };
            case "relay" ->
                () -> {
                    Thread worker = new Thread(() -> work(20_000));
                    worker.start();
                    worker.join();
                    return null;
                };
            default -> throw new IllegalArgumentException(how);
        };
    }

    static Object spin() {
        try {
            while (true) {
                counter++;
            }
        } finally {
            System.out.print("finally");
        }
    }

    private static int branch(int depth) {
        return depth == 0 ? 1 : branch(depth - 1) + branch(depth - 1);
    }

    /** Never ends. Its calls are inlined, and its paths differ in length. */
    static void wander() {
        for (int i = 0; ; i++) {
            counter += sign(i % 3 - 1) + sign(i % 5 - 2) + count(i & 3) + branch(i & 1);
        }
    }

    /** Runs 9 bytecodes, and 11 more for each round. */
    static int count(int rounds) {
        int sum = 0;
        for (int i = 0; i < rounds; i++) {
            sum += i * 3;
        }
        return sum;
    }

    /** Runs 4 bytecodes for a negative value, 7 for zero and 6 for a positive one. */
    static int sign(int value) {
        if (value < 0) {
            return -1;
        }
        return value == 0 ? 0 : 1;
    }

    /** Calls, exceptions and those methods of the library that the compiler knows by name. */
    static long work(int rounds) {
        Map<String, Integer> seen = new HashMap<>();
        long sum = 0;
        for (int i = 0; i < rounds; i++) {
            try {
                sum += 100 / (i % 1000) + Math.max(i, 7) + Long.bitCount(sum) + (long) Math.floor(Math.sin(i) * 9);
            } catch (ArithmeticException e) {
                sum++;
            }
            String key = Integer.toString(i % 50);
            String wide = key.concat("\u20ac");
            sum += wide.substring(0, 1).indexOf('1')
                    + wide.hashCode()
                    + new String(key.toCharArray()).getBytes(java.nio.charset.StandardCharsets.UTF_8).length;
            seen.put(key, seen.getOrDefault(key, 0) + 1);
            int[] unsorted = {i % 7, 3, i % 5};
            Arrays.sort(unsorted);
            sum += unsorted[1] + key.indexOf("12");
        }
        return sum + seen.size();
    }

    /** Has the library's threads deal with the references that have died, since they burn fuel too. */
    static void settle() throws InterruptedException {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Reference<Object> last = new WeakReference<>(new Object(), queue);
        System.gc();
        queue.remove();
        Reference.reachabilityFence(last);
        Thread.sleep(200);
    }

    static void workInThreads(int threads, int rounds) throws InterruptedException {
        List<Thread> all = new ArrayList<>();
        for (int i = 0; i < threads; i++) {
            all.add(Thread.ofPlatform().start(() -> count(rounds)));
        }
        for (Thread thread : all) {
            thread.join();
        }
    }

    /** Returns how many of a thing it got, and the error that followed. Afterwards it holds none. */
    static String hoard(String what) throws Exception {
        List<Object> kept = new ArrayList<>();
        byte[] bytes = Hog.class.getResourceAsStream("Hog.class").readAllBytes();
        try (Arena arena = Arena.ofConfined()) {
            while (true) {
                kept.add(
                        switch (what) {
                            case "heap" -> new byte[1 << 20];
                            case "buffers" -> ByteBuffer.allocateDirect(1 << 20);
                            case "segments" -> arena.allocate(1 << 20);
                            case "classes" -> MethodHandles.lookup().defineHiddenClass(bytes, false);
                            case "threads" -> Thread.ofPlatform().start(LockSupport::park);
                            case "virtual" -> Thread.ofVirtual().start(LockSupport::park);
                            case "stacks" ->
                                Thread.ofPlatform().stackSize(3 << 20).start(LockSupport::park);
                            default -> throw new IllegalArgumentException(what);
                        });
            }
        } catch (OutOfMemoryError e) {
            int count = kept.size();
            for (Object each : kept) {
                if (each instanceof Thread thread) {
                    thread.interrupt();
                    thread.join();
                }
            }
            kept.clear();
            return count + " " + e.getMessage();
        }
    }

    static int overflow(int depth) {
        return overflow(depth + 1) + 1;
    }

    /** Leaves behind a thread, a descriptor, raw memory and compiled code. */
    static int litter() throws Exception {
        Thread.ofPlatform().start(LockSupport::park);
        new java.io.FileInputStream("/dev/urandom").read();
        Arena.global().allocate(1 << 20);
        new java.util.zip.Deflater().setInput(new byte[1]);
        return count(300_000);
    }
}
