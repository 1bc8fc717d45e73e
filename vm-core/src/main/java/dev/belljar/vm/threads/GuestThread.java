package dev.belljar.vm.threads;

import dev.belljar.gc.Heap;
import dev.belljar.gc.RootVisitor;
import dev.belljar.gc.ThreadAllocator;
import dev.belljar.vm.code.Env;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.heap.ReferenceList;
import dev.belljar.vm.heap.RootSource;
import dev.belljar.vm.loading.GuestLoader;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One guest thread: its stack, its {@link Env} block and the references that VM code holds for it. */
public final class GuestThread {
    /** The values of {@code Thread.holder.threadStatus}. */
    public static final int RUNNABLE = 0x5;

    public static final int TERMINATED = 0x2;
    public static final int BLOCKED_ON_MONITOR = 0x401;
    public static final int SLEEPING = 0xE1;
    public static final int WAITING = 0x191;
    public static final int TIMED_WAITING = 0x1A1;
    public static final int PARKED = 0x291;
    public static final int TIMED_PARKED = 0x2A1;

    /** Room past the limit for what is pushed unchecked: a call's arguments, a native's frame, an entry frame. */
    private static final int STACK_SLACK_BYTES = 8192;

    /** The guest threads of host threads that C started, and which therefore are no {@link HostThread}s. */
    private static final ThreadLocal<GuestThread> ATTACHED = new ThreadLocal<>();

    private static final long RUNNING_OFFSET = Memory.UNSAFE.objectFieldOffset(GuestThread.class, "running");

    private final Vm vm;
    private final long env;
    private final long stackLimit;
    private volatile Thread host;
    private final HeldLocks heldLocks;
    private final ReferenceList locals = new ReferenceList();
    private final Set<Map.Entry<GuestLoader, String>> classesBeingDerived = new HashSet<>();
    private final List<Frames> stackWalks = new ArrayList<>();
    private @Nullable ThreadAllocator allocator;
    private final AtomicLong sampleWeight = new AtomicLong();
    private @Nullable RootSource jniState;
    private boolean freed;
    private long timesBlocked;
    private long timesWaited;
    private volatile boolean permit;
    private @Nullable FaultFrames faultFrames;
    volatile boolean running;
    boolean makingOutOfMemoryError;

    @Ref
    long awaitedMonitor;

    /** Without a body, the current host thread carries the new thread. */
    GuestThread(Vm vm, String name, long stackBytes, @Nullable Consumer<GuestThread> body) {
        this.vm = vm;
        env = Memory.UNSAFE.allocateMemory(Env.BYTES + stackBytes + STACK_SLACK_BYTES);
        Memory.UNSAFE.setMemory(env, Env.BYTES, (byte) 0);
        stackLimit = env + Env.BYTES + stackBytes;
        Heap heap = vm.heap().collector();
        Memory.putLong(env + Env.LIMIT, stackLimit);
        Memory.putLong(env + Env.SHAPES, heap.shapes().baseAddress());
        Memory.putLong(env + Env.CARDS, heap.cardTableBias());
        Memory.putLong(env + Env.HEAP, heap.baseAddress());
        Memory.putLong(env + Env.METHODS, vm.methods().baseAddress());
        vm.sites().bottom().enter(env, env + Env.BYTES);
        heldLocks = new HeldLocks(env);
        host = body == null
                ? Thread.currentThread()
                : new HostThread(this, name, stackBytes, new Runnable() {
                    @Override
                    public void run() {
                        body.accept(GuestThread.this);
                    }
                });
    }

    public static GuestThread current() {
        return Objects.requireNonNull(currentOrNull());
    }

    public static @Nullable GuestThread currentOrNull() {
        return Thread.currentThread() instanceof HostThread carrier ? carrier.guest : ATTACHED.get();
    }

    /** Says that the current host thread, which C started, carries this thread. */
    public void bindToCurrentHostThread() {
        host = Thread.currentThread();
        ATTACHED.set(this);
    }

    static void unbindCurrentHostThread() {
        ATTACHED.remove();
    }

    /** What JNI keeps for this thread, once it has used JNI. */
    public @Nullable RootSource jniState() {
        return jniState;
    }

    public void setJniState(RootSource state) {
        jniState = state;
    }

    /** If the host has no thread to give, this one leaves the VM and the host's OutOfMemoryError is thrown. */
    public void start() {
        try {
            host.start();
        } catch (OutOfMemoryError e) {
            vm.threads().remove(this);
            throw e;
        }
    }

    public Vm vm() {
        return vm;
    }

    public long env() {
        return env;
    }

    public Thread hostThread() {
        return host;
    }

    public ThreadAllocator allocator() {
        return Objects.requireNonNull(allocator);
    }

    public HeldLocks heldLocks() {
        return heldLocks;
    }

    /** The object that the thread is queued for or waits on, until it has the lock, or null. The world must be stopped. */
    public @Ref long awaitedMonitor() {
        return awaitedMonitor;
    }

    /** The guest's {@code Thread}. */
    public @Ref long object() {
        return Memory.getLong(env + Env.THREAD_OBJECT);
    }

    public void setObject(@Ref long thread) {
        Memory.putLong(env + Env.THREAD_OBJECT, thread);
    }

    public String name() {
        long name = object() == 0 ? 0 : Fields.get(this, object(), "name");
        return name == 0 ? host.getName() : GuestStrings.toHost(vm, name);
    }

    /** No status is kept until the constructor of the {@code Thread} has made its holder. */
    public void setStatus(int status) {
        if (status == BLOCKED_ON_MONITOR) {
            timesBlocked++;
        } else if (status != RUNNABLE && status != TERMINATED) {
            timesWaited++;
        }
        long holder = object() == 0 ? 0 : Fields.get(this, object(), "holder");
        if (holder != 0) {
            Fields.setInt(this, holder, "threadStatus", status);
        }
    }

    /** The status that was last set, or 0 if none is kept. */
    public int status() {
        long holder = object() == 0 ? 0 : Fields.get(this, object(), "holder");
        return holder == 0 ? 0 : Fields.getInt(this, holder, "threadStatus");
    }

    public boolean isParked() {
        int status = status();
        return status == PARKED || status == TIMED_PARKED;
    }

    /** The parking blocker or the monitor that holds the thread up, or null. The world must be stopped. */
    public @Ref long blocker() {
        return isParked() ? Fields.get(this, object(), "parkBlocker") : awaitedMonitor;
    }

    /** How often the thread has queued for a monitor. */
    public long timesBlocked() {
        return timesBlocked;
    }

    /** How often the thread has waited, slept or parked. */
    public long timesWaited() {
        return timesWaited;
    }

    /** Whether the thread is in the VM, and not waiting or in a host call. Any thread may ask. */
    public boolean isRunning() {
        return running;
    }

    /** Has the thread show its stack to the VM's observer at its next poll, or before it leaves its current native. */
    public void requestSample(long weight) {
        sampleWeight.addAndGet(weight);
        requestPoll();
    }

    /** Takes the weight of the samples that were requested and not yet given. */
    public long takeSampleWeight() {
        return sampleWeight.get() == 0 ? 0 : sampleWeight.getAndSet(0);
    }

    /** The caller is this thread, with a stack that can be walked, or has stopped the world. */
    public void giveRequestedSample() {
        long weight = takeSampleWeight();
        if (weight != 0) {
            vm.observer().sampled(this, weight);
        }
    }

    /** The fuel that the thread has drawn and not burnt. Any thread may ask. */
    public synchronized long fuelShare() {
        return freed ? 0 : Memory.getLong(env + Env.FUEL);
    }

    public boolean isInterrupted() {
        return Fields.getBoolean(this, object(), "interrupted");
    }

    /** Clears the interrupt and throws the guest's InterruptedException, if there is one. */
    public void throwIfInterrupted(@Nullable String message) {
        if (isInterrupted()) {
            Fields.setBoolean(this, object(), "interrupted", false);
            throw Throwables.create(this, "java/lang/InterruptedException", message);
        }
    }

    /** Roots a reference until the running native or slow instruction ends. */
    public @Ref long keep(@Ref long reference) {
        locals.add(reference);
        return reference;
    }

    public int markLocals() {
        return locals.size();
    }

    /** Lets go of what was kept since the mark. A loop that makes objects should do so each time round. */
    public void releaseLocals(int mark) {
        locals.truncate(mark);
    }

    public Set<Map.Entry<GuestLoader, String>> classesBeingDerived() {
        return classesBeingDerived;
    }

    /** The cursors of the guest's {@code StackWalker} walks that are in progress, outermost first. */
    public List<Frames> stackWalks() {
        return stackWalks;
    }

    public @Ref long pendingException() {
        return Memory.getLong(env + Env.PENDING_EXCEPTION);
    }

    /** Catches the exception that a {@link GuestException} stands for, and roots it in the locals. */
    public @Ref long takePendingException() {
        long exception = keep(pendingException());
        Memory.putLong(env + Env.PENDING_EXCEPTION, 0);
        return exception;
    }

    /** The end of the top frame. */
    public long top() {
        return Memory.getLong(env + Env.TOP);
    }

    public void setTop(long sp) {
        Memory.putLong(env + Env.TOP, sp);
    }

    public boolean overflows(long sp) {
        return sp > stackLimit;
    }

    /** Makes the thread call {@link #poll} soon. Any thread may ask. */
    public synchronized void requestPoll() {
        if (!freed) {
            Memory.UNSAFE.putLongVolatile(null, env + Env.LIMIT, 0);
        }
    }

    public boolean isAskedToPoll() {
        return Memory.UNSAFE.getLongVolatile(null, env + Env.LIMIT) == 0;
    }

    /** Lets a collection or a stop happen, if one is wanted. A native that runs for long should call this now and then. */
    public void poll() {
        if (isAskedToPoll()) {
            Memory.UNSAFE.putLongVolatile(null, env + Env.LIMIT, stackLimit);
            enterBlocked();
            leaveBlocked();
        }
    }

    /** From here until {@link #leaveBlocked} the collector may run, so the thread must not allocate or touch references. */
    public void enterBlocked() {
        // No fence: a thread that begins to stop the world just now is not woken, but spins until it sees the store.
        Memory.UNSAFE.putBooleanRelease(this, RUNNING_OFFSET, false);
        vm.safepoints().threadHasBlocked();
    }

    public void leaveBlocked() {
        running = true;
        while (vm.safepoints().isRequested()) {
            enterBlocked();
            vm.safepoints().awaitResume();
            running = true;
        }
        if (vm.isStopping()) {
            requestPoll();
            throw new GuestStop();
        }
        giveRequestedSample();
    }

    /** Blocks until {@link #wake}, a timeout if it is not 0, or for no reason. Callers loop on their own condition. */
    public void block(long timeoutNanos) {
        long start = System.nanoTime();
        if (!vm.isStopping()) {
            enterBlocked();
            if (timeoutNanos == 0) {
                LockSupport.park();
            } else {
                LockSupport.parkNanos(timeoutNanos);
            }
        }
        leaveBlocked();
        vm.observer().waited(this, System.nanoTime() - start);
    }

    public void wake() {
        LockSupport.unpark(host);
    }

    /** What {@link LockSupport#park} does. A timeout of 0 is none. */
    public void park(long timeoutNanos) {
        if (!permit && !isInterrupted()) {
            setStatus(timeoutNanos == 0 ? PARKED : TIMED_PARKED);
            blockUntilSignalled(timeoutNanos, true);
            setStatus(RUNNABLE);
        }
        permit = false;
    }

    public void unpark() {
        if (!permit) {
            permit = true;
            wake();
        }
    }

    /** What {@link Thread#sleep} does. */
    public void sleep(long nanos) {
        if (nanos > 0) {
            setStatus(SLEEPING);
            blockUntilSignalled(nanos, false);
            setStatus(RUNNABLE);
        }
        throwIfInterrupted("sleep interrupted");
    }

    private void blockUntilSignalled(long timeoutNanos, boolean byPermit) {
        long start = timeoutNanos == 0 ? 0 : System.nanoTime();
        long left = timeoutNanos;
        while (!(byPermit && permit) && !isInterrupted()) {
            block(left);
            if (timeoutNanos != 0) {
                left = timeoutNanos - (System.nanoTime() - start);
                if (left <= 0) {
                    return;
                }
            }
        }
    }

    public void visitRoots(RootVisitor visitor, boolean full) {
        visitor.visit(object());
        visitor.visit(pendingException());
        visitor.visit(Memory.getLong(env + Env.SCOPED_VALUE_CACHE));
        locals.visit(visitor, 0);
        heldLocks.visit(visitor);
        if (jniState != null) {
            jniState.visitRoots(visitor, full);
        }
        new Frames(this).visitRoots(visitor, full);
    }

    void attachAllocator() {
        allocator = vm.heap().collector().newAllocator(env + Env.CURSORS);
    }

    synchronized void free() {
        freed = true;
        allocator().close();
        heldLocks.free();
        Memory.UNSAFE.freeMemory(env);
    }

    public FaultFrames faultFrames() {
        if (faultFrames == null) {
            faultFrames = new FaultFrames(this);
        }
        return faultFrames;
    }
}
