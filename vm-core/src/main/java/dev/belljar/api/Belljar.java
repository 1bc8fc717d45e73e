package dev.belljar.api;

import dev.belljar.vm.runtime.LaunchMode;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.runtime.VmFault;
import dev.belljar.vm.runtime.VmOptions;
import dev.belljar.vm.runtime.VmStatistics;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * One virtual machine with its own heap, classes and threads. Any thread may call any method.
 *
 * {@snippet :
 * try (Belljar vm = Belljar.builder().output(System.out).build(Program.ofJar(Path.of("app.jar")))) {
 *     Outcome outcome = vm.run();
 * }
 * }
 */
public final class Belljar implements AutoCloseable {
    private final Vm vm;
    private final Program program;
    private final AtomicBoolean started = new AtomicBoolean();

    Belljar(VmOptions options, Program program) {
        this.vm = new Vm(options);
        this.program = program;
    }

    /** Starts the description of a VM. */
    public static BelljarBuilder builder() {
        return new BelljarBuilder();
    }

    /**
     * Runs the program until it exits or its last non-daemon thread ends. {@code System.exit} ends only the guest.
     *
     * @throws IllegalStateException if this VM has been run or closed
     */
    public Outcome run() {
        if (started.getAndSet(true)) {
            throw new IllegalStateException("A VM runs its program once, and not after it is closed");
        }
        try {
            LaunchMode mode = LaunchMode.valueOf(program.kind().name());
            return new Outcome.Exited(vm.runMain(mode, program.name(), program.arguments()));
        } catch (VmFault fault) {
            Throwable cause = fault.getCause();
            while (cause instanceof VmFault) {
                cause = cause.getCause();
            }
            return new Outcome.Failed(String.valueOf(fault.getMessage()), cause);
        }
    }

    /** The counters as they stand, during a run or after it. */
    public Statistics statistics() {
        VmStatistics now = vm.statistics();
        return new Statistics(
                now.classesLoaded(),
                now.classesUnloaded(),
                now.methodsCompiled(),
                now.compilationsFailed(),
                now.compileNanos(),
                now.exitsToInterpreter(),
                now.codeCacheBytes(),
                now.collections(),
                now.collectionNanos(),
                now.allocatedBytes());
    }

    /** Stops the guest's threads and frees its heap and descriptors. The streams it was given stay open. */
    @Override
    public void close() {
        started.set(true);
        vm.close();
    }
}
