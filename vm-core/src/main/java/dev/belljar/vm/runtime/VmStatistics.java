package dev.belljar.vm.runtime;

/** A VM's counters at one moment. All count from its start, except {@code codeCacheBytes}, which is the size now. */
public record VmStatistics(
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
