package dev.belljar.vm.threads;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.limits.Fuel;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The threads of one VM, from before they start until they have left it. */
public final class ThreadTable {
    private final Vm vm;
    private final Map<Long, GuestThread> byEnv = new ConcurrentHashMap<>();
    private final ThreadAccounts accounts = new ThreadAccounts();

    public ThreadTable(Vm vm) {
        this.vm = vm;
    }

    /** A thread that runs the body once {@link GuestThread#start} is called. Until then it counts as blocked. */
    public GuestThread create(String name, long stackBytes, Consumer<GuestThread> body) {
        GuestThread thread =
                new GuestThread(vm, name, Math.min(stackBytes, HostThread.maxGuestStackBytes()) & -Long.BYTES, body);
        vm.safepoints().whileWorldRuns(thread, true);
        // A halt has told only the threads that existed then.
        if (vm.isStopping()) {
            thread.requestPoll();
        }
        return thread;
    }

    /** A blocked thread on the current host thread, which C started with a stack of the given size. */
    public GuestThread attachCurrent(long hostStackBytes) {
        long stackBytes = Math.min(
                HostThread.guestStackBytesWithin(hostStackBytes), vm.options().stackBytes());
        GuestThread thread = new GuestThread(vm, "", stackBytes & -Long.BYTES, null);
        thread.bindToCurrentHostThread();
        vm.safepoints().whileWorldRuns(thread, true);
        return thread;
    }

    /** Undoes {@link #attachCurrent}. */
    public void detachCurrent() {
        remove(GuestThread.current());
        GuestThread.unbindCurrentHostThread();
    }

    void add(GuestThread thread) {
        byEnv.put(thread.env(), thread);
    }

    void drop(GuestThread thread) {
        Fuel fuel = vm.fuel();
        if (fuel != null) {
            fuel.takeBack(thread);
        }
        // Whoever closes the VM must not see it empty while the thread still gives its pages back.
        synchronized (this) {
            byEnv.remove(thread.env());
            thread.free();
            notifyAll();
        }
    }

    void remove(GuestThread thread) {
        thread.enterBlocked();
        vm.safepoints().whileWorldRuns(thread, false);
    }

    /** The thread whose {@link GuestThread#env} this is, which is also what a guest {@code Thread} holds in {@code eetop}. */
    public @Nullable GuestThread byEnv(long env) {
        return byEnv.get(env);
    }

    /** The thread behind a guest {@code Thread}, if that is alive. */
    public @Nullable GuestThread of(GuestThread caller, @Ref long object) {
        return byEnv(Fields.getLong(caller, object, "eetop"));
    }

    public ThreadAccounts accounts() {
        return accounts;
    }

    public Collection<GuestThread> all() {
        return byEnv.values();
    }

    /** Returns whether every thread has left in time. An interrupt does not cut the wait short, and is kept. */
    public synchronized boolean awaitEmpty(long timeoutMillis) {
        long start = System.nanoTime();
        long timeout = TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
        boolean interrupted = false;
        for (long left = timeout; !byEnv.isEmpty() && left > 0; left = timeout - (System.nanoTime() - start)) {
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return byEnv.isEmpty();
    }
}
