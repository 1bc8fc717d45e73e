package dev.belljar.vm.natives.jni;

import dev.belljar.gc.RootVisitor;
import dev.belljar.vm.code.Env;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.heap.Mirrors;
import dev.belljar.vm.heap.RootSource;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.Arrays;

/** One thread's side of JNI: its local references and the exception that C has pending. Only that thread uses it. */
final class JniEnv implements RootSource {
    final GuestThread thread;
    final Vm vm;
    final JniRuntime runtime;
    final HandleTable locals;
    /** Kept apart from the thread's own, so that guest code can run meanwhile. */
    @Ref
    long pending;

    /** What each {@code PushLocalFrame} that is still open has saved. */
    private long[] pushed = new long[4];

    private int pushedCount;
    /** How many of those belong to native methods further down the stack. */
    private int pushedByCallers;

    private JniEnv(GuestThread thread) {
        this.thread = thread;
        this.vm = thread.vm();
        this.runtime = vm.jni();
        this.locals = new HandleTable(HandleTable.LOCAL, JniRuntime.newStamp());
        Memory.putLong(address(), runtime.functionTable());
    }

    static JniEnv of(GuestThread thread) {
        return thread.jniState() instanceof JniEnv known ? known : create(thread);
    }

    private static JniEnv create(GuestThread thread) {
        JniEnv env = new JniEnv(thread);
        thread.setJniState(env);
        return env;
    }

    /** The {@code JNIEnv*}. */
    long address() {
        return thread.env() + Env.JNI_ENV;
    }

    /** Whether to look for misuse that does no harm here, or that costs time to find. */
    boolean checks() {
        return vm.options().checksJni();
    }

    long local(@Ref long object) {
        return locals.add(object);
    }

    /** What a handle of any kind stands for. It stays rooted until the current JNI function returns. */
    @Ref
    long object(long handle) {
        if (locals.contains(handle)) {
            return locals.get(handle);
        }
        return handle == 0 ? 0 : thread.keep(runtime.globalObject(handle));
    }

    @Ref
    long nonNull(long handle, String expected) {
        long object = object(handle);
        if (object == 0) {
            throw new Misuse("expected " + expected + ", but got null");
        }
        return object;
    }

    @Ref
    long instance(long handle, GuestClass type) {
        long object = object(handle);
        requireInstance(object, type);
        return object;
    }

    void requireInstance(@Ref long object, GuestClass type) {
        if (object == 0 || !type.isInstance(object)) {
            throw new Misuse("expected a " + type + ", but got "
                    + (object == 0 ? "null" : "a " + vm.classes().of(object)));
        }
    }

    GuestClass type(long handle) {
        return Mirrors.classOf(vm, instance(handle, vm.core().mirrorClass()));
    }

    /** Begins the local references of a call into C. The result and {@code locals.pushFrame()} go to {@link #endCall}. */
    int beginCall() {
        int outer = pushedByCallers;
        pushedByCallers = pushedCount;
        return outer;
    }

    void endCall(int outerPushed, long outerFrame) {
        while (pushedCount > pushedByCallers) {
            popLocalFrame();
        }
        pushedByCallers = outerPushed;
        locals.popFrame(outerFrame);
    }

    void pushLocalFrame() {
        if (pushedCount == pushed.length) {
            pushed = Arrays.copyOf(pushed, 2 * pushedCount);
        }
        pushed[pushedCount++] = locals.pushFrame();
    }

    /** As on HotSpot, it does nothing if the native method has pushed none. */
    void popLocalFrame() {
        if (pushedCount > pushedByCallers) {
            locals.popFrame(pushed[--pushedCount]);
        }
    }

    /** Throws in the guest what C has left pending. */
    void throwPending() {
        long exception = pending;
        if (exception != 0) {
            pending = 0;
            throw Throwables.raise(thread, exception);
        }
    }

    @Override
    public void visitRoots(RootVisitor visitor, boolean full) {
        visitor.visit(pending);
        locals.visit(visitor);
    }
}
