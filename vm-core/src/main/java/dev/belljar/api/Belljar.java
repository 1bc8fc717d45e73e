package dev.belljar.api;

import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.diagnostics.BytecodeCounter;
import dev.belljar.vm.diagnostics.Examiner;
import dev.belljar.vm.diagnostics.Sampler;
import dev.belljar.vm.limits.StopReason;
import dev.belljar.vm.runtime.LaunchMode;
import dev.belljar.vm.runtime.Vm;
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

    private final Vm vm;
    private final @Nullable Program program;
    private final AtomicBoolean started = new AtomicBoolean();

    Belljar(VmOptions options, @Nullable Program program, @Nullable Path bootImage) {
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
     * @throws IllegalStateException if this VM has no program, or has been run before
     */
    public Outcome run() {
        if (program == null) {
            throw new IllegalStateException("This VM was built without a program");
        }
        if (started.getAndSet(true)) {
            throw new IllegalStateException("A VM runs its program once");
        }
        LaunchMode mode = LaunchMode.valueOf(program.kind().name());
        return Crossing.outcome(vm, vm.runMain(mode, program.name(), program.arguments()));
    }

    /**
     * Calls a static method that is not private, choosing among overloads as Java would. An argument is null, a primitive,
     * a string, an array of those, or a {@link GuestObject} of this VM. Arrays are copied. Once the VM has ended, every call
     * gives the outcome that ended it.
     *
     * @throws IllegalArgumentException if an argument is of another kind, or no one method fits
     * @throws IllegalStateException if this VM was built with a program
     */
    public Outcome call(String className, String method, @Nullable Object... arguments) {
        if (program != null) {
            throw new IllegalStateException("A VM either runs a program or takes calls, and this one has a program");
        }
        return Crossing.outcome(vm, vm.guestCalls().callStatic(className, method, Crossing.inward(arguments)));
    }

    /** Makes a guest object, which is returned as a {@link GuestObject}, in the way of {@link #call}. */
    public Outcome create(String className, @Nullable Object... arguments) {
        return call(className, MethodInfo.CONSTRUCTOR, arguments);
    }

    /** Stops the guest for good, and returns at once. A run or a call in progress ends as {@link Limit#CANCELLED}. */
    public void cancel() {
        vm.ending().stop(StopReason.CANCELLED);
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
        if (started.get() || vm.isStopping() || vm.observer() != VmObserver.NONE) {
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
                now.allocatedBytes(),
                now.fuelUsed());
    }

    /** Stops the guest's threads and frees its heap and descriptors. The streams it was given stay open. Closing again does nothing. */
    @Override
    public void close() {
        vm.close();
    }
}
