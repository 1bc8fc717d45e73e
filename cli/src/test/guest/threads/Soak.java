// vm: -Xmx48m
// modes: stress
// Sixty-four threads allocate, lock, and load and unload classes in a tight heap, and check all that they find again.
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntUnaryOperator;

public class Soak {
    static final int THREADS = 64;
    static final int SAMPLES = 20;
    static final int OPENING_BALANCE = 1000;
    static final AtomicReferenceArray<Parcel> PARCELS = new AtomicReferenceArray<>(6000);
    static final AtomicReferenceArray<IntUnaryOperator> PLUGINS = new AtomicReferenceArray<>(64);
    static final int[][] ACCOUNTS = new int[16][1];
    static final LongAdder STEPS = new LongAdder();
    static final LongAdder LOADED = new LongAdder();
    static byte[] pluginBytes;
    static volatile boolean done;

    public static class Plugin implements IntUnaryOperator {
        static final int[] TABLE = {1, 2, 3, 4};

        public int applyAsInt(int rounds) {
            int sum = 0;
            for (int i = 0; i < 4 * rounds; i++) {
                sum += TABLE[i & 3];
            }
            return sum;
        }
    }

    static class Loader extends ClassLoader {
        IntUnaryOperator plugin() throws ReflectiveOperationException {
            return (IntUnaryOperator) defineClass(null, pluginBytes, 0, pluginBytes.length)
                    .getConstructor()
                    .newInstance();
        }
    }

    static final class Parcel {
        final int[] content;
        final String label;
        volatile Object attachment;

        Parcel(int length) {
            content = new int[length + 1];
            Arrays.fill(content, length);
            label = Integer.toString(length);
        }

        void check() {
            int length = Integer.parseInt(label);
            require(content.length == length + 1 && content[0] == length && content[length] == length, "a parcel");
        }
    }

    static void require(boolean holds, String what) {
        if (!holds) {
            throw new AssertionError(what + " is damaged");
        }
    }

    static void exchange(SplittableRandom random) {
        int length = random.nextInt(random.nextInt(200) == 0 ? 40_000 : 600);
        Parcel old = PARCELS.getAndSet(random.nextInt(PARCELS.length()), new Parcel(length));
        if (old != null) {
            old.check();
        }
    }

    /** Stores young objects into a parcel that is probably old. */
    static void attach(SplittableRandom random) {
        Parcel holder = PARCELS.get(random.nextInt(PARCELS.length()));
        if (holder != null) {
            Object attachment = holder.attachment;
            Object found = attachment instanceof java.lang.ref.Reference<?> weak ? weak.get() : attachment;
            if (found != null) {
                ((Parcel) found).check();
            }
            Parcel fresh = new Parcel(random.nextInt(40));
            holder.attachment = switch (random.nextInt(8)) {
                case 0 -> new WeakReference<>(fresh);
                case 1 -> new SoftReference<>(fresh);
                default -> fresh;
            };
        }
    }

    static void transfer(SplittableRandom random) throws InterruptedException {
        int low = random.nextInt(ACCOUNTS.length - 1);
        int[] from = ACCOUNTS[low];
        int[] to = ACCOUNTS[random.nextInt(low + 1, ACCOUNTS.length)];
        int amount = random.nextInt(-9, 10);
        synchronized (from) {
            if (random.nextInt(500) == 0) {
                from.wait(1);
            }
            synchronized (to) {
                from[0] -= amount;
                exchange(random);
                to[0] += amount;
                to.notifyAll();
            }
        }
    }

    static void usePlugin(SplittableRandom random) throws ReflectiveOperationException {
        int slot = random.nextInt(PLUGINS.length());
        if (PLUGINS.get(slot) == null || random.nextInt(100) == 0) {
            PLUGINS.set(slot, new Loader().plugin());
            LOADED.increment();
        }
        int rounds = random.nextInt(200);
        require(PLUGINS.get(slot).applyAsInt(rounds) == 10 * rounds, "a plugin");
    }

    static void work(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        try {
            while (!done) {
                switch (random.nextInt(16)) {
                    case 0 -> usePlugin(random);
                    case 1, 2, 3 -> transfer(random);
                    case 4, 5, 6, 7 -> attach(random);
                    default -> exchange(random);
                }
                STEPS.increment();
            }
        } catch (Throwable failure) {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    static long residentMegabytes() throws Exception {
        return Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ")[1]) / 256;
    }

    public static void main(String[] args) throws Exception {
        int seconds = args.length == 0 ? 2 : Integer.parseInt(args[0]);
        try (var in = Soak.class.getResourceAsStream("Soak$Plugin.class")) {
            pluginBytes = in.readAllBytes();
        }
        for (int[] account : ACCOUNTS) {
            account[0] = OPENING_BALANCE;
        }
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) {
            int seed = i;
            threads.add(new Thread(() -> work(seed)));
        }
        threads.forEach(Thread::start);
        List<Long> resident = new ArrayList<>();
        while (resident.size() < SAMPLES) {
            Thread.sleep(1000L * seconds / SAMPLES);
            resident.add(residentMegabytes());
        }
        done = true;
        for (Thread thread : threads) {
            thread.join();
        }
        System.err.println(STEPS + " steps, " + LOADED + " classes, resident MB " + resident);
        int total = Arrays.stream(ACCOUNTS).mapToInt(account -> account[0]).sum();
        require(total == ACCOUNTS.length * OPENING_BALANCE, "the total of the accounts");
        // In a short run, compilers are still warming up.
        if (seconds >= 300) {
            long early = Collections.max(resident.subList(0, SAMPLES / 2));
            if (Collections.max(resident.subList(SAMPLES / 2, SAMPLES)) > early * 11 / 10) {
                throw new AssertionError("resident memory grew by over a tenth in the second half");
            }
        }
        System.out.println("every parcel, plugin and account is intact");
    }
}
