package dev.belljar.vm.heap;

import dev.belljar.gc.Liveness;
import dev.belljar.gc.RootVisitor;

/** A host-side table of guest references. The collector calls it with the world stopped. */
public interface RootSource {
    /** Reports the strong references. */
    default void visitRoots(RootVisitor visitor, boolean full) {}

    /** Drops the weak references whose objects died. */
    default void sweep(Liveness liveness, boolean full) {}
}
