package dev.belljar.vm.natives.foreign;

import dev.belljar.vm.runtime.VmFault;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Has the C library call a function as each thread that asked for it ends. */
final class ThreadExitHook implements AutoCloseable {
    private final int key;
    private final long argument;

    /** The argument must not be 0. */
    ThreadExitHook(long function, long argument) {
        this.argument = argument;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment result = arena.allocate(ValueLayout.JAVA_INT);
            if ((int) Libc.call(Libc.find("pthread_key_create"), result.address(), function) != 0) {
                throw new VmFault("Cannot attach a native thread: the process has no thread-specific key left");
            }
            key = result.get(ValueLayout.JAVA_INT, 0);
        }
    }

    void armForCurrentThread() {
        Libc.call(Libc.find("pthread_setspecific"), key, argument);
    }

    @Override
    public void close() {
        Libc.call(Libc.find("pthread_key_delete"), key, 0);
    }
}
