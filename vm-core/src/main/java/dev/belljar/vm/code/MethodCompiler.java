package dev.belljar.vm.code;

import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The second tier, found as a service. The interpreter tells it what is warm, and it installs what it compiles. */
public interface MethodCompiler {
    /** The interpreter reports each time a method has been called this many more times. A power of two. */
    int CALLS_PER_REPORT = 64;
    /** The same for the back edge of a loop. */
    int ITERATIONS_PER_REPORT = 1024;

    /** Makes the compiler of one VM. */
    interface Provider {
        MethodCompiler create(Vm vm);
    }

    /** Totals since the VM started. */
    record Counts(long compiled, long failed, long nanos, long exits, long codeBytes) {}

    void methodIsWarm(GuestThread thread, RegisterCode code);

    /**
     * Returns code that finishes the method from a loop's head, if there is some. Its {@code sp} is the start of the
     * interpreter's frame, which it takes over.
     */
    @Nullable
    Code loopIsWarm(GuestThread thread, RegisterCode code, int headPosition);

    void compileAndWait(GuestThread thread, GuestMethod method);

    /** Drops whatever refers to these classes. The world is stopped. */
    void forget(Set<GuestClass> unloaded);

    Counts counts();
}
