package dev.belljar.vm.natives.foreign;

import dev.belljar.vm.code.Env;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.Frames;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestStop;
import dev.belljar.vm.threads.GuestThread;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds or makes the guest thread on which C calls into one VM. Such a thread is blocked before and after every method
 * here.
 *
 * <p>The host attaches a thread of C at its first upcall, and lets go of it just before the thread's exit hooks run. As
 * libraries detach from those very hooks, a guest thread is also known by the kernel's number, and can change its host
 * thread.
 */
public final class NativeThreads implements AutoCloseable {
    /** The index of {@code DetachCurrentThread} among the functions of a {@code JavaVM}. */
    public static final int DETACH_FUNCTION = 5;

    private final Vm vm;
    private final Map<Integer, GuestThread> attached = new ConcurrentHashMap<>();
    private @Nullable ThreadExitHook guestDetacher;
    private @Nullable ThreadExitHook hostDetacher;

    NativeThreads(Vm vm) {
        this.vm = vm;
    }

    /** Null unless the calling thread is one of this VM's. */
    public @Nullable GuestThread current() {
        GuestThread thread = GuestThread.currentOrNull();
        if (thread == null) {
            return currentInExitHook();
        }
        return thread.vm() == vm ? thread : null;
    }

    private @Nullable GuestThread currentInExitHook() {
        GuestThread thread = attached.get(Libc.threadId());
        if (thread != null) {
            thread.bindToCurrentHostThread();
            hostDetacher().armForCurrentThread();
        }
        return thread;
    }

    /**
     * Returns null if the thread belongs to another VM, or if this one has stopped or has no room for it.
     *
     * @param group gives the thread's group, or null for the main one, once the thread runs
     */
    public @Nullable GuestThread attach(LongSupplier group, @Nullable String name, boolean daemon) {
        if (GuestThread.currentOrNull() != null || vm.isStopping()) {
            return null;
        }
        GuestThread thread = vm.threads().attachCurrent(Libc.stackBytes());
        try {
            thread.leaveBlocked();
            vm.lifeCycle().attachNative(thread, thread.keep(group.getAsLong()), name, daemon);
        } catch (Throwable failure) {
            if (!(failure instanceof GuestException)) {
                stop(thread, failure);
            }
            vm.threads().detachCurrent();
            return null;
        }
        thread.releaseLocals(0);
        thread.enterBlocked();
        attached.put(Libc.threadId(), thread);
        return thread;
    }

    /** The calling thread. If it was none of the guest's, it is a daemon from now until it ends. */
    @Nullable
    GuestThread currentOrAttach() {
        GuestThread thread = current();
        if (thread == null) {
            thread = attach(() -> 0, null, true);
            guestDetacher().armForCurrentThread();
        }
        return thread;
    }

    /**
     * Returns false, and does nothing, if the calling thread has guest frames.
     *
     * @param uncaught null, or a rooted exception for the thread's handler
     */
    public boolean detach(@Ref long uncaught) {
        GuestThread thread = current();
        if (thread == null) {
            return true;
        }
        if (new Frames(thread).next() || attached.remove(Libc.threadId()) == null) {
            return false;
        }
        try {
            thread.leaveBlocked();
            Memory.putLong(thread.env() + Env.PENDING_EXCEPTION, uncaught);
            vm.lifeCycle().detachNative(thread);
        } catch (Throwable failure) {
            stop(thread, failure);
        }
        vm.threads().detachCurrent();
        return true;
    }

    /**
     * Takes what would have unwound the thread, which cannot pass through the frames of C. If the process is about to
     * end, the thread waits for that, as on HotSpot. Otherwise this returns, so that C can.
     */
    public void abandon(GuestThread thread, Throwable failure) {
        stop(thread, failure);
        if (vm.options().ownsProcess()) {
            thread.enterBlocked();
            awaitProcessEnd();
        }
    }

    /** The VM has stopped. Returns at once if it is embedded. */
    public void awaitProcessEnd() {
        while (vm.options().ownsProcess()) {
            LockSupport.park();
        }
    }

    private void stop(GuestThread thread, Throwable failure) {
        if (!(failure instanceof GuestStop)) {
            vm.fail(thread, failure);
        }
    }

    private synchronized ThreadExitHook guestDetacher() {
        if (guestDetacher == null) {
            guestDetacher = new ThreadExitHook(vm.foreign().lastingFunction(_ -> detach(0) ? 0 : -1), 1);
        }
        return guestDetacher;
    }

    /** The host would never let go of a thread that it has attached a second time. */
    private synchronized ThreadExitHook hostDetacher() {
        if (hostDetacher == null) {
            try (Arena arena = Arena.ofConfined()) {
                long result = arena.allocate(ValueLayout.JAVA_LONG).address();
                Libc.call(Libc.symbol(0, "JNI_GetCreatedJavaVMs"), result, 1);
                long host = Memory.getLong(result);
                hostDetacher = new ThreadExitHook(
                        Memory.getLong(Memory.getLong(host) + (long) DETACH_FUNCTION * Long.BYTES), host);
            }
        }
        return hostDetacher;
    }

    @Override
    public synchronized void close() {
        for (ThreadExitHook hook : Arrays.asList(guestDetacher, hostDetacher)) {
            if (hook != null) {
                hook.close();
            }
        }
    }
}
