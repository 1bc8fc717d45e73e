package dev.belljar.vm.runtime;

import dev.belljar.gc.CollectionReport;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.threads.GuestThread;

/**
 * Hears what a VM does, for a profiler or an inspector. A method that takes a thread runs on that thread, whose stack
 * may be walked, but only at the program's start and end may it allocate in the guest or call it.
 */
public interface VmObserver {
    /** Hears nothing. */
    VmObserver NONE = new VmObserver() {};

    /** The class library has booted, and the main class is about to be loaded. */
    default void programStarts(GuestThread thread) {}

    /** Answers {@link GuestThread#requestSample}. The weight is the sum of what was requested since the last answer. */
    default void sampled(GuestThread thread, long weight) {}

    /** The thread's allocator took this many more bytes from the heap, for objects of the size of one with this shape. */
    default void allocating(GuestThread thread, int shape, long bytes) {}

    /** The thread has just spent this long waiting to be woken. Its status still says why. */
    default void waited(GuestThread thread, long nanos) {}

    /** The world is still stopped. */
    default void collected(CollectionReport report) {}

    /** The heap has no room, even after a full collection. */
    default void heapIsFull(GuestThread thread) {}

    /** The guest is ending, and its other threads still run. */
    default void programEnds(GuestThread thread) {}

    /** Whether methods are to be decoded with {@link Ops#COUNT} instructions. The answer must never change. */
    default boolean countsBytecodes() {
        return false;
    }

    /** A {@link Ops#COUNT} instruction has run: at the start of a method, or of a straight run of its bytecodes. */
    default void reached(GuestMethod method, int bci, boolean called) {}
}
