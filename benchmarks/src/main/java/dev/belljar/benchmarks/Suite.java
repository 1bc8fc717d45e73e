package dev.belljar.benchmarks;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The bundled workloads. They are named, not linked, since only the JVM being measured should load them. */
public enum Suite {
    KERNELS(
            "AstEval BinaryTrees Fib JsonRoundTrip Ledger LogScan Mandelbrot MatMul NBody RayTracer Sieve Sort Streams WordCount"),
    LIBRARY("ArraySorts BigNumbers Ciphers ConcurrentMaps Decimals Digests Formatting Packing Patterns TreeMaps"),
    PROGRAMS("Buffers EditDistance Fourier Pixels Reflecting Rewriting Serializing ShortestPaths StackMachine Tables"),
    GC("LargeArrays LiveSet ShortLived WeakKeys"),
    THREADS("ContendedLock ParallelTrees ProducerConsumer SharedMap"),
    VM("Allocation Barriers Calls Dispatch Exceptions FreshCode Locks"),
    JNI("JniCall JniCallback");

    private final List<String> workloads;

    Suite(String names) {
        workloads = List.of(names.split(" "));
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public List<String> workloads() {
        return workloads;
    }

    public String classOf(String workload) {
        return Suite.class.getPackageName() + ".guest." + label() + "." + workload;
    }

    /** The class path entry that holds all guest code of this module. */
    public static Path location() {
        try {
            return Path.of(Suite.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
