package dev.belljar.benchmarks.guest;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code MainRepeater FILE MILLIS CLASS ARGUMENT...} calls a program's {@code main} again and again for that long, and
 * then writes pairs of longs to the file: runs finished, and nanoseconds passed.
 */
public final class MainRepeater {
    private static final int MINIMUM_RUNS = 3;
    /** Early runs are all recorded. Later ones are thinned out, since a tiny program makes millions. */
    private static final int DETAILED_RUNS = 100;

    private static final long SAMPLE_NANOS = 20_000_000;

    private MainRepeater() {}

    public static void main(String[] args) throws IOException, ReflectiveOperationException, InterruptedException {
        long budgetNanos = Long.parseLong(args[1]) * 1_000_000;
        Class<?> program = Class.forName(args[2], false, ClassLoader.getSystemClassLoader());
        Method main = findMain(program);
        ByteArrayOutputStream samples = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(samples);
        long start = System.nanoTime();
        long sampled = 0;
        // Looking for threads after each run would outweigh a tiny program, so the first run decides.
        boolean leavesThreads = true;
        for (long runs = 1; sampled < budgetNanos || runs <= MINIMUM_RUNS; runs++) {
            call(program, main, Arrays.copyOfRange(args, 3, args.length));
            if (leavesThreads) {
                leavesThreads = joinOtherThreads() || runs > 1;
            }
            long elapsed = System.nanoTime() - start;
            if (runs <= DETAILED_RUNS || elapsed - sampled >= SAMPLE_NANOS) {
                out.writeLong(runs);
                out.writeLong(elapsed);
                sampled = elapsed;
            }
        }
        try (OutputStream file = new FileOutputStream(args[0])) {
            samples.writeTo(file);
        }
        Runtime.getRuntime().halt(0);
    }

    private static void call(Class<?> program, Method main, String[] arguments) throws ReflectiveOperationException {
        Object receiver = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            receiver = constructor.newInstance();
        }
        main.invoke(receiver, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    }

    /** A run lasts until its last thread that is no daemon has ended. Returns whether there was one to wait for. */
    private static boolean joinOtherThreads() throws InterruptedException {
        boolean waited = false;
        for (Thread other; (other = otherUserThread()) != null; waited = true) {
            other.join();
        }
        return waited;
    }

    private static @Nullable Thread otherUserThread() {
        Thread[] threads = new Thread[2 * Thread.activeCount()];
        for (int i = Thread.enumerate(threads) - 1; i >= 0; i--) {
            if (threads[i] != Thread.currentThread() && !threads[i].isDaemon()) {
                return threads[i];
            }
        }
        return null;
    }

    /** JLS 12.1.4: a main that takes the arguments wins over one that does not. */
    private static Method findMain(Class<?> program) throws NoSuchMethodException {
        List<Method> candidates = new ArrayList<>();
        for (Class<?> type = program; type != null; type = type.getSuperclass()) {
            candidates.addAll(List.of(type.getDeclaredMethods()));
        }
        candidates.addAll(List.of(program.getMethods()));
        for (Class<?>[] parameters : new Class<?>[][] {{String[].class}, {}}) {
            for (Method method : candidates) {
                if (method.getName().equals("main")
                        && !Modifier.isPrivate(method.getModifiers())
                        && Arrays.equals(method.getParameterTypes(), parameters)) {
                    method.setAccessible(true);
                    return method;
                }
            }
        }
        throw new NoSuchMethodException(program.getName() + ".main");
    }
}
