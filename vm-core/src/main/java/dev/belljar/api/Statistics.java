package dev.belljar.api;

/**
 * A VM's counters at one moment. All count from its start, except {@code codeCacheBytes}.
 *
 * @param classesLoaded classes and interfaces defined, hidden ones included
 * @param classesUnloaded classes freed with their loaders
 * @param methodsCompiled compilations that produced code
 * @param compilationsFailed compilations that left their method interpreted
 * @param compileNanos time spent compiling
 * @param exitsToInterpreter times that compiled code gave up a speculation
 * @param codeCacheBytes the present size of the compiled code
 * @param collections garbage collections
 * @param collectionNanos time spent in them
 * @param allocatedBytes bytes allocated in the guest heap
 * @param fuelUsed bytecodes executed, if there is a limit on them
 */
public record Statistics(
        long classesLoaded,
        long classesUnloaded,
        long methodsCompiled,
        long compilationsFailed,
        long compileNanos,
        long exitsToInterpreter,
        long codeCacheBytes,
        long collections,
        long collectionNanos,
        long allocatedBytes,
        long fuelUsed) {}
