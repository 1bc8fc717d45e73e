package dev.belljar.vm.runtime;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import jdk.internal.misc.Unsafe;

/** Brings the class library up on the first thread, in the order that the library expects of its VM. */
public final class BootSequence {
    private static final String SYSTEM = "java/lang/System";
    private static final String THREAD_GROUP = "java/lang/ThreadGroup";

    private final GuestThread thread;
    private final Vm vm;

    private BootSequence(GuestThread thread) {
        this.thread = thread;
        this.vm = thread.vm();
    }

    /** Returns false if the module system could not start, in which case the library has said why. */
    public static boolean run(GuestThread thread) {
        int mark = thread.markLocals();
        Vm vm = thread.vm();
        boolean started = vm.restoreBootImage(thread) || new BootSequence(thread).run();
        if (started) {
            vm.signals().offerThreadDumps();
            vm.finishBoot(thread);
        }
        thread.releaseLocals(mark);
        return started;
    }

    private boolean run() {
        vm.loadCoreClasses(thread);
        initialize("java/lang/String", SYSTEM, "java/lang/Class", THREAD_GROUP);
        createMainThread();
        initialize("java/lang/Module");
        describeMachine();
        vm.pendingReferences().describeReferenceClasses(vm.bootClass(thread, "java/lang/ref/SoftReference"));
        initialize(
                "java/lang/reflect/Method",
                "java/lang/ref/Finalizer",
                "java/lang/OutOfMemoryError",
                "java/lang/StackOverflowError");
        vm.allowExceptions(thread);
        Calls.invokeStatic(thread, SYSTEM, "initPhase1", "()V");
        initializeImplicitExceptions();
        initialize(
                "java/lang/invoke/MethodHandle",
                "java/lang/invoke/ResolvedMethodName",
                "java/lang/invoke/MemberName",
                "java/lang/invoke/MethodHandleNatives");
        // The linkers need its layout, and a var handle can reach one before the library has made any form.
        vm.loading().load(thread, vm.loading().bootLoader(), "java/lang/invoke/LambdaForm");
        if (Calls.invokeStatic(thread, SYSTEM, "initPhase2", "(ZZ)I", 0, 0) != 0) {
            return false;
        }
        Calls.invokeStatic(thread, SYSTEM, "initPhase3", "()V");
        return true;
    }

    private void createMainThread() {
        long system = Calls.construct(thread, THREAD_GROUP, "()V");
        long main = Calls.construct(
                thread,
                THREAD_GROUP,
                "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V",
                system,
                GuestStrings.toGuest(thread, "main"));
        vm.lifeCycle().setGroups(system, main);
        vm.lifeCycle().attach(thread, main, "main");
    }

    /** The class's initialiser writes zeros, and Unsafe copies the values when it is initialised in turn. */
    private void describeMachine() {
        GuestClass constants = vm.bootClass(thread, "jdk/internal/misc/UnsafeConstants");
        Fields.setStatic(thread, constants, "ADDRESS_SIZE0", Unsafe.ADDRESS_SIZE);
        Fields.setStatic(thread, constants, "PAGE_SIZE", Memory.UNSAFE.pageSize());
        Fields.setStatic(thread, constants, "UNALIGNED_ACCESS", Memory.UNSAFE.unalignedAccess() ? 1 : 0);
    }

    /** An initialiser that first ran on a nearly full stack or heap would fail, and leave its class unusable. */
    private void initializeImplicitExceptions() {
        initialize(
                "java/lang/NullPointerException",
                "java/lang/ClassCastException",
                "java/lang/ArrayStoreException",
                "java/lang/ArithmeticException",
                "java/lang/ArrayIndexOutOfBoundsException",
                "java/lang/IllegalMonitorStateException");
    }

    private void initialize(String... classNames) {
        for (String name : classNames) {
            vm.bootClass(thread, name);
        }
    }
}
