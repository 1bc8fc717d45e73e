package dev.belljar.gc;

/** The VM as a collection sees it. Every method is called on the collecting thread, with the world stopped. */
public interface Mutators {
    /**
     * Reports every reference held outside the heap. A young collection ({@code full} is false) may be spared those
     * that were reported to an earlier collection, but it does not keep the owners of shapes alive by itself.
     */
    void visitRoots(RootVisitor visitor, boolean full);

    /** Drops the dead entries of the VM's weak tables. Marking is over, finalizer resurrection included. */
    void sweepWeakTables(Liveness liveness, boolean full);

    /** Takes a non-empty chain of pending references, linked through {@code discovered}, which is null in the tail. */
    void referencesDiscovered(long head, long tail);

    /** The value of {@code SoftReference.clock}, against which timestamps are aged. */
    long softReferenceClockMillis();
}
