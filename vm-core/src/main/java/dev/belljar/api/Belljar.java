package dev.belljar.api;

import dev.belljar.vm.diagnostics.BytecodeCounter;
import dev.belljar.vm.diagnostics.Examiner;
import dev.belljar.vm.diagnostics.Sampler;
import dev.belljar.vm.runtime.LaunchMode;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.runtime.VmFault;
import dev.belljar.vm.runtime.VmObserver;
import dev.belljar.vm.runtime.VmOptions;
import dev.belljar.vm.runtime.VmStatistics;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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
    /** Marks an exit as caused by {@link #close()}, together with {@link #closing}. */
    private static final int CLOSED_STATUS = Integer.MIN_VALUE;

    private final Vm vm;
    private final Program program;
    private final AtomicBoolean started = new AtomicBoolean();
    /** Held throughout a run, so that the VM is not freed while its first thread is being made. */
    private final Object runLock = new Object();

    private volatile boolean closing;
    private boolean freed;

    Belljar(VmOptions options, Program program, @Nullable Path bootImage) {
        this.vm = new Vm(options);
        if (bootImage != null) {
            vm.setBootImage(bootImage);
        }
        this.program = program;
    }

    /** Starts the description of a VM. */
    public static BelljarBuilder builder() {
        return new BelljarBuilder();
    }

    /**
     * Runs the program until it exits or its last non-daemon thread ends. {@code System.exit} ends only the guest.
     *
     * @throws IllegalStateException if this VM has been run before
     */
    public Outcome run() {
        if (started.getAndSet(true)) {
            throw new IllegalStateException("A VM runs its program once");
        }
        synchronized (runLock) {
            return closing ? new Outcome.Closed() : runProgram();
        }
    }

    private Outcome runProgram() {
        try {
            LaunchMode mode = LaunchMode.valueOf(program.kind().name());
            int status = vm.runMain(mode, program.name(), program.arguments());
            return closing && status == CLOSED_STATUS ? new Outcome.Closed() : new Outcome.Exited(status);
        } catch (VmFault fault) {
            Throwable cause = fault.getCause();
            while (cause instanceof VmFault) {
                cause = cause.getCause();
            }
            return new Outcome.Failed(String.valueOf(fault.getMessage()), cause);
        }
    }

    /**
     * Samples the run that is to come. The supplier gives the profile so far, however the run has ended.
     *
     * @param interval the mean time between two samples of processor or elapsed time
     * @throws IllegalStateException if this VM has been run or is watched already
     */
    public Supplier<Profile> profile(Profile.Event event, Duration interval) {
        if (!interval.isPositive()) {
            throw new IllegalArgumentException("the time between samples must be positive");
        }
        Sampler sampler = watchWith(new Sampler(vm, Sampler.Event.valueOf(event.name()), interval.toNanos()));
        return () -> Profiles.of(event, sampler);
    }

    /**
     * Counts every call and instruction of the run that is to come, which makes it many times slower.
     *
     * @throws IllegalStateException if this VM has been run or is watched already, or its engine is not the interpreter
     */
    public Supplier<ExactCounts> countExactly() {
        if (vm.compiles()) {
            throw new IllegalStateException("Only the interpreter can count exactly");
        }
        BytecodeCounter counter = watchWith(new BytecodeCounter());
        return () -> new ExactCounts(counter.calls(), counter.opcodes());
    }

    /**
     * Inspects the run that is to come.
     *
     * @throws IllegalStateException if this VM has been run or is watched already
     */
    public Inspector inspect() {
        return new Inspector(watchWith(new Examiner(vm)));
    }

    private synchronized <T extends VmObserver> T watchWith(T observer) {
        if (started.get() || closing || vm.observer() != VmObserver.NONE) {
            throw new IllegalStateException("A VM is profiled, counted or inspected once, and from before its run");
        }
        vm.setObserver(observer);
        return observer;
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

    /** Stops the guest's threads and frees its heap and descriptors. The streams it was given stay open. Closing again does nothing. */
    @Override
    public void close() {
        closing = true;
        vm.halt(CLOSED_STATUS);
        synchronized (runLock) {
            if (!freed) {
                vm.close();
                freed = true;
            }
        }
    }
}
