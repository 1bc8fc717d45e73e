package dev.belljar.vm.runtime;

import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.code.Env;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.limits.Limits;
import dev.belljar.vm.limits.Quota;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Ties the guest's {@code Thread} objects to the VM's threads, and shuts down after the last that is no daemon (JLS 12.8). */
public final class LifeCycle {
    private static final String THREAD = "java/lang/Thread";
    private static final long MIN_STACK_BYTES = 64 << 10;

    private final Vm vm;
    private final Quota threadQuota;
    private final Quota stackQuota;
    /** The stack that each counted thread was charged for. */
    private final Map<GuestThread, Long> charges = new ConcurrentHashMap<>();

    private final AtomicInteger userThreads = new AtomicInteger();
    private volatile @Nullable GuestThread awaitingShutdown;
    private @Ref long systemGroup;
    private @Nullable List<Long> deferred;
    private @Ref long mainGroup;

    LifeCycle(Vm vm) {
        this.vm = vm;
        // The first thread has its place from the start.
        threadQuota = new Quota(vm.options().limits().threads() - 1);
        stackQuota = new Quota(vm.options().limits().stackBytes());
    }

    /** From now on a thread that is started does not run, but joins the list that is returned. */
    public List<Long> deferStarts() {
        List<Long> threads = new ArrayList<>();
        deferred = threads;
        return threads;
    }

    public @Ref long systemGroup() {
        return systemGroup;
    }

    public @Ref long mainGroup() {
        return mainGroup;
    }

    /** Gives a restored VM's first thread the {@code Thread} that the image's had. */
    public void adopt(GuestThread thread, @Ref long object) {
        thread.setObject(object);
        Fields.setLong(thread, object, "eetop", thread.env());
        vm.threads().accounts().count(vm, object, 1);
    }

    public void setGroups(@Ref long system, @Ref long main) {
        vm.heap().roots().keepForever(system);
        vm.heap().roots().keepForever(main);
        systemGroup = system;
        mainGroup = main;
    }

    /** Gives a thread that serves the host's calls a {@code Thread} beside the main one. */
    public void attachCaller(GuestThread thread) {
        attach(thread, mainGroup, "host call");
    }

    /** Gives a thread that the VM made a {@code Thread} in the system group. It does not hold up the shutdown. */
    public void attach(GuestThread thread, String name) {
        attach(thread, systemGroup, name);
    }

    /** Gives a thread that C started a {@code Thread}: by default in the main group, and with a numbered name. */
    public void attachNative(GuestThread thread, @Ref long group, @Nullable String name, boolean daemon) {
        attach(thread, group == 0 ? mainGroup : group, name);
        Fields.setBoolean(thread, Fields.get(thread, thread.object(), "holder"), "daemon", daemon);
        userThreads.addAndGet(daemon ? 0 : 1);
    }

    /** Undoes {@link #attachNative}. */
    public void detachNative(GuestThread thread) {
        boolean daemon = Fields.getBoolean(thread, Fields.get(thread, thread.object(), "holder"), "daemon");
        detach(thread);
        countOut(daemon ? 0 : 1);
    }

    void attach(GuestThread thread, @Ref long group, @Nullable String name) {
        GuestClass type = vm.bootClass(thread, THREAD);
        long object = vm.heap().newInstance(thread, type);
        thread.setObject(object);
        Fields.setLong(thread, object, "eetop", thread.env());
        Calls.invoke(
                thread,
                type.requireMethod(
                        MethodInfo.CONSTRUCTOR,
                        name == null
                                ? "(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;)V"
                                : "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"),
                object,
                group,
                GuestStrings.toGuestOrNull(thread, name));
        thread.setStatus(GuestThread.RUNNABLE);
        vm.threads().accounts().count(vm, object, 1);
    }

    /** What {@link Thread#start} does. */
    public void start(GuestThread parent, @Ref long object) {
        if (deferred != null) {
            vm.heap().roots().keepForever(object);
            deferred.add(object);
            return;
        }
        long holder = Fields.getReference(parent, object, "holder");
        int weight = Fields.getBoolean(parent, holder, "daemon") ? 0 : 1;
        long wanted = Fields.getLong(parent, holder, "stackSize");
        long stackBytes = wanted <= 0 ? vm.options().stackBytes() : Math.max(wanted, MIN_STACK_BYTES);
        String name = GuestStrings.toHost(parent, Fields.get(parent, object, "name"));
        boolean counted = vm.isBooted();
        if (counted) {
            charge(parent, stackBytes);
        }
        userThreads.addAndGet(weight);
        vm.threads().accounts().count(vm, object, 1);
        GuestThread child = null;
        try {
            child = vm.threads().create(name, stackBytes, new Consumer<GuestThread>() {
                @Override
                public void accept(GuestThread thread) {
                    run(thread);
                    countOut(weight);
                }
            });
            if (counted) {
                charges.put(child, stackBytes);
            }
            child.setObject(object);
            Fields.setLong(parent, object, "eetop", child.env());
            Fields.setInt(parent, holder, "threadStatus", GuestThread.RUNNABLE);
            child.start();
        } catch (OutOfMemoryError e) {
            if (child != null) {
                charges.remove(child);
            }
            if (counted) {
                refund(stackBytes);
            }
            vm.threads().accounts().count(vm, object, -1);
            Fields.setLong(parent, object, "eetop", 0);
            Fields.setInt(parent, holder, "threadStatus", 0);
            countOut(weight);
            throw Throwables.create(
                    parent,
                    "java/lang/OutOfMemoryError",
                    "unable to create native thread: possibly out of memory or process/resource limits reached");
        }
    }

    private void charge(GuestThread parent, long stackBytes) {
        Limits limits = vm.options().limits();
        if (!threadQuota.tryTake(1)) {
            throw Throwables.create(
                    parent,
                    "java/lang/OutOfMemoryError",
                    "unable to create native thread: --max-threads allows " + limits.threads());
        }
        if (!stackQuota.tryTake(stackBytes)) {
            threadQuota.giveBack(1);
            throw Throwables.create(
                    parent,
                    "java/lang/OutOfMemoryError",
                    "unable to create native thread: --max-threads and -Xss allow " + limits.stackBytes()
                            + " bytes of stacks");
        }
    }

    private void refund(long stackBytes) {
        threadQuota.giveBack(1);
        stackQuota.giveBack(stackBytes);
    }

    private void run(GuestThread thread) {
        try {
            Calls.invokeVirtual(thread, thread.object(), "run", "()V");
        } catch (GuestException uncaught) {
            // It stays pending, for the thread's handler.
        }
        detach(thread);
    }

    private void countOut(int weight) {
        GuestThread waiting = userThreads.addAndGet(-weight) == 0 ? awaitingShutdown : null;
        if (waiting != null) {
            waiting.wake();
        }
    }

    /** Ends the thread's {@code Thread}: hands it any pending exception, lets it clean up, and wakes those who join it. */
    public void detach(GuestThread thread) {
        long object = thread.object();
        GuestClass type = vm.bootClass(thread, THREAD);
        if (thread.pendingException() != 0) {
            dispatchUncaught(thread, type);
        }
        try {
            Calls.invoke(thread, type.requireMethod("exit", "()V"), object);
        } catch (GuestException ignored) {
            thread.takePendingException();
        }
        vm.monitors().releaseAll(thread);
        vm.monitors().enter(thread, object);
        vm.threads().accounts().count(vm, object, -1);
        Long charged = charges.remove(thread);
        if (charged != null) {
            refund(charged);
        }
        thread.setStatus(GuestThread.TERMINATED);
        Fields.setLong(thread, object, "eetop", 0);
        vm.monitors().signal(thread, object, true);
        vm.monitors().exit(thread, object);
        Memory.putLong(thread.env() + Env.SCOPED_VALUE_CACHE, 0);
        thread.releaseLocals(0);
    }

    private void dispatchUncaught(GuestThread thread, GuestClass threadClass) {
        try {
            Calls.invoke(
                    thread,
                    threadClass.requireMethod("dispatchUncaughtException", "(Ljava/lang/Throwable;)V"),
                    thread.object(),
                    thread.takePendingException());
        } catch (GuestException e) {
            vm.printToGuestStream(
                    Vm.STANDARD_ERROR,
                    "\nException: " + vm.classes().of(thread.takePendingException())
                            + " thrown from the UncaughtExceptionHandler in thread \"" + thread.name() + "\"\n");
        }
    }

    /** Waits for the threads that are no daemons, then runs the shutdown hooks. The caller must be detached. */
    public void shutDownAfterLastThread(GuestThread thread) {
        try {
            attach(thread, mainGroup, "DestroyJavaVM");
        } catch (GuestException outOfMemory) {
            thread.takePendingException();
        }
        awaitingShutdown = thread;
        while (userThreads.get() > 0) {
            thread.block(0);
        }
        try {
            Calls.invokeStatic(thread, "java/lang/Shutdown", "shutdown", "()V");
        } catch (GuestException ignored) {
            thread.takePendingException();
        }
    }
}
