package dev.belljar.vm.embedding;

import dev.belljar.vm.limits.StopReason;
import dev.belljar.vm.runtime.BootSequence;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestStop;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Thrown;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs the host's calls on threads of the VM, one for each call in progress. A guest never runs on the caller's thread,
 * so it cannot overflow that stack or hold the caller past a stop. Both sides spin briefly before they park, which
 * keeps a run of short calls out of the kernel.
 */
final class CallThreads {
    private static final long SPIN_NANOS = Runtime.getRuntime().availableProcessors() > 1 ? 50_000 : 0;

    private static final class Request {
        final Thread caller = Thread.currentThread();
        final Function<GuestThread, @Nullable Object> work;

        @Nullable
        Object result;

        @Nullable
        BadCallException misuse;

        volatile boolean done;

        Request(Function<GuestThread, @Nullable Object> work) {
            this.work = work;
        }
    }

    private final Vm vm;
    private final ArrayDeque<Worker> idle = new ArrayDeque<>();
    private final Set<Thread> parkedCallers = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean bootClaimed = new AtomicBoolean();
    private volatile boolean booted;

    CallThreads(Vm vm) {
        this.vm = vm;
    }

    @Nullable
    Object run(Function<GuestThread, @Nullable Object> work) {
        Request request = new Request(work);
        GuestThread current = GuestThread.currentOrNull();
        if (current != null && current.vm() == vm) {
            runFromHostFunction(current, request);
        } else if (!vm.isStopping()) {
            submit(request);
            await(request);
        }
        if (!request.done) {
            return vm.ending().cause();
        }
        if (request.misuse != null) {
            throw new IllegalArgumentException(request.misuse.getMessage());
        }
        return request.result;
    }

    /** A stop must not unwind the host's function, which may have cleaning up to do. It takes effect when that returns. */
    private void runFromHostFunction(GuestThread thread, Request request) {
        try {
            thread.leaveBlocked();
            perform(thread, request);
            request.done = true;
        } catch (GuestStop stopped) {
            // The caller is told the cause.
        } catch (RuntimeException fault) {
            vm.fail(thread, fault);
        } finally {
            thread.enterBlocked();
        }
    }

    private void submit(Request request) {
        Worker worker;
        synchronized (idle) {
            worker = idle.poll();
        }
        if (worker == null) {
            worker = new Worker();
            worker.request = request;
            vm.startThread("host call", worker);
        } else {
            worker.request = request;
            if (worker.parked) {
                Objects.requireNonNull(worker.thread).wake();
            }
        }
    }

    private void await(Request request) {
        long start = System.nanoTime();
        while (!request.done && System.nanoTime() - start < SPIN_NANOS) {
            Thread.onSpinWait();
        }
        if (request.done) {
            return;
        }
        parkedCallers.add(request.caller);
        while (!request.done && !vm.isStopping()) {
            long left = vm.options().limits().timeoutNanos() - (System.nanoTime() - start);
            if (left <= 0 || request.caller.isInterrupted()) {
                vm.ending().stop(left <= 0 ? StopReason.TIMEOUT : StopReason.CANCELLED);
            } else {
                LockSupport.parkNanos(left);
            }
        }
        parkedCallers.remove(request.caller);
    }

    void wakeCallers() {
        for (Thread caller : parkedCallers) {
            LockSupport.unpark(caller);
        }
    }

    private static void perform(GuestThread thread, Request request) {
        int mark = thread.markLocals();
        try {
            request.result = request.work.apply(thread);
        } catch (GuestException e) {
            request.result = Thrown.asking(thread, thread.takePendingException());
        } catch (BadCallException misuse) {
            request.misuse = misuse;
        } finally {
            thread.releaseLocals(mark);
        }
    }

    private final class Worker implements Consumer<GuestThread> {
        volatile @Nullable Request request;
        volatile boolean parked;

        @Nullable
        GuestThread thread;

        @Override
        public void accept(GuestThread self) {
            thread = self;
            if (!join(self)) {
                return;
            }
            while (true) {
                Request next = awaitRequest(self);
                perform(self, next);
                finish(next);
            }
        }

        /** The first thread boots the VM. Returns false if this one cannot serve. */
        private boolean join(GuestThread self) {
            if (!bootClaimed.getAndSet(true)) {
                booted = BootSequence.run(self);
                if (!booted) {
                    vm.halt(1);
                }
                for (GuestThread other : vm.threads().all()) {
                    other.wake();
                }
                return booted;
            }
            while (!booted) {
                self.block(0);
            }
            try {
                vm.lifeCycle().attachCaller(self);
                return true;
            } catch (GuestException outOfMemory) {
                Request failed = Objects.requireNonNull(request);
                failed.result = Thrown.of(self, self.takePendingException());
                failed.done = true;
                LockSupport.unpark(failed.caller);
                return false;
            }
        }

        private Request awaitRequest(GuestThread self) {
            self.enterBlocked();
            for (long start = System.nanoTime(); request == null && System.nanoTime() - start < SPIN_NANOS; ) {
                Thread.onSpinWait();
            }
            self.leaveBlocked();
            Request next = request;
            if (next == null) {
                parked = true;
                for (next = request; next == null; next = request) {
                    self.block(0);
                }
                parked = false;
            }
            return next;
        }

        private void finish(Request finished) {
            request = null;
            synchronized (idle) {
                idle.push(this);
            }
            finished.done = true;
            if (parkedCallers.contains(finished.caller)) {
                LockSupport.unpark(finished.caller);
            }
        }
    }
}
