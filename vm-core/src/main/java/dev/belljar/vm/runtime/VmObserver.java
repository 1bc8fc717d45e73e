package dev.belljar.vm.runtime;

import dev.belljar.gc.CollectionReport;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.threads.GuestThread;
import java.util.List;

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

    /** The compiler has just spent this long on a method, or on one of its loops, with the outcome described. */
    default void compiled(GuestMethod method, String outcome, long nanos) {}

    /** Whether {@link #explain} is to be called. */
    default boolean wantsExplanations() {
        return false;
    }

    /** Comes before {@link #compiled}, with a line for each call that was or was not inlined, and the resulting host class. */
    default void explain(GuestMethod method, List<String> decisions, byte[] hostClass) {}

    /** Compiled code has gone on in the interpreter, at this place. */
    default void leftCompiledCode(GuestMethod method, int bci, Object reason) {}

    /** Whether threads will be asked for samples of time, so that compiled code should poll where it has spent some. */
    default boolean samplesTime() {
        return false;
    }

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
