package dev.belljar.vm.code;

import java.lang.ref.WeakReference;
import java.lang.reflect.Method;

/** The guest side of {@link UnusualBytecodeTest}: runs {@code T.m}, and has the methods that it calls. */
public final class Runner extends ClassLoader {
    private static final int COLLECTIONS = 20;
    private static final RuntimeException FAILURE = new IllegalStateException();

    private static WeakReference<Object> watched = new WeakReference<>(null);

    private static Method define(byte[] file) throws ReflectiveOperationException {
        Method method = new Runner().defineClass("T", file, 0, file.length).getDeclaredMethod("m", int.class);
        method.setAccessible(true);
        return method;
    }

    public static Object run(byte[] file, int argument) throws ReflectiveOperationException {
        return define(file).invoke(null, argument);
    }

    /** Runs the method for as long as another thread collects, or until it returns false. */
    public static boolean holdsDuringCollections(byte[] file) throws ReflectiveOperationException {
        Method method = define(file);
        Thread collector = new Thread(() -> {
            for (int i = 0; i < COLLECTIONS; i++) {
                collect();
                Thread.yield();
            }
        });
        boolean holds = (boolean) method.invoke(null, 0);
        collector.start();
        while (holds && collector.isAlive()) {
            holds = (boolean) method.invoke(null, 0);
        }
        return holds;
    }

    public static Object watchNew() {
        Object object = new Object();
        watched = new WeakReference<>(object);
        return object;
    }

    public static boolean isWatchedAlive() {
        return !watched.refersTo(null);
    }

    public static void collect() {
        System.gc();
    }

    public static int fail() {
        throw FAILURE;
    }
}
