package dev.belljar.jit.runtime;

import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.linking.Dispatch;
import dev.belljar.vm.metadata.ClassTable;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.metadata.MethodTable;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Where compiled code goes when a fast path will not do. Each method that may collect takes the end of the caller's suspended frame.
 * One that is told to {@code report} failure returns 0 or false instead of throwing, and the caller then exits.
 */
public final class SlowPaths {
    private SlowPaths() {}

    private static GuestThread enter(long sp) {
        GuestThread thread = GuestThread.current();
        thread.setTop(sp);
        return thread;
    }

    /** Whether the code was called only to make the host compile it. */
    static boolean isRehearsal(GuestThread thread, long env) {
        return env != thread.env();
    }

    private static void swallowIf(boolean report, GuestThread thread, GuestException failure) {
        if (!report) {
            throw failure;
        }
        takeException(thread);
    }

    /** The caller must root the result before anything can collect. */
    private static long takeException(GuestThread thread) {
        int mark = thread.markLocals();
        long exception = thread.takePendingException();
        thread.releaseLocals(mark);
        return exception;
    }

    /** The stack check at a method's start. The frame may not fit, so it has no site word yet. */
    public static boolean checkStack(long env, long frame, int siteWord, boolean report, int stackBytes) {
        GuestThread thread = GuestThread.current();
        if (isRehearsal(thread, env)) {
            return false;
        }
        if (thread.overflows(frame + stackBytes)) {
            if (report) {
                return false;
            }
            throw Throwables.stackOverflow(enter(frame));
        }
        thread.vm().sites().of(siteWord).enter(env, frame);
        thread.poll();
        return true;
    }

    public static void poll(long sp) {
        enter(sp).poll();
    }

    public static long newInstance(long sp, boolean report, int shape, int sizeBytes) {
        GuestThread thread = enter(sp);
        try {
            return thread.vm().heap().refillAndAllocateInstance(thread, shape, sizeBytes);
        } catch (GuestException e) {
            swallowIf(report, thread, e);
            return 0;
        }
    }

    public static long newArray(long sp, boolean report, int shape, int elementShift, int length) {
        GuestThread thread = enter(sp);
        try {
            return thread.vm().heap().allocateArray(thread, shape, elementShift, length);
        } catch (GuestException e) {
            swallowIf(report, thread, e);
            return 0;
        }
    }

    public static boolean lock(long sp, boolean report, long object) {
        GuestThread thread = enter(sp);
        int mark = thread.markLocals();
        thread.vm().monitors().enter(thread, thread.keep(object));
        thread.releaseLocals(mark);
        return true;
    }

    public static boolean unlock(long sp, boolean report, long object) {
        GuestThread thread = enter(sp);
        try {
            thread.vm().monitors().exit(thread, object);
            return true;
        } catch (GuestException e) {
            swallowIf(report, thread, e);
            return false;
        }
    }

    public static long newNestedArray(long sp, int shape, long lengthList) {
        GuestThread thread = enter(sp);
        int[] lengths = new int[GuestArrays.length(lengthList)];
        Arrays.setAll(lengths, i -> Memory.getInt(GuestArrays.elementAddress(lengthList, i, 3)));
        int mark = thread.markLocals();
        try {
            return GuestArrays.newNested(thread, thread.vm().classes().byShape(shape), lengths);
        } finally {
            thread.releaseLocals(mark);
        }
    }

    public static void registerFinalizer(long sp, long object) {
        Calls.invokeStatic(enter(sp), "java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V", object);
    }

    /** The target of a virtual call. It collects only if it throws. */
    public static GuestMethod select(MethodTable methods, long env, long sp, long receiver, int resolvedId) {
        int id = FastPaths.dispatch(FastPaths.recordOf(env, receiver), resolvedId);
        if (id != 0) {
            return methods.byId(id);
        }
        GuestThread thread = enter(sp);
        return Dispatch.select(thread, thread.vm().classes().of(receiver), methods.byId(resolvedId));
    }

    public static GuestMethod methodById(MethodTable methods, int id) {
        return methods.byId(id);
    }

    /** Answers a type test that the class's record could not. Shape 0 stands for null. */
    public static int supertype(int shape, int wanted) {
        ClassTable classes = GuestThread.current().vm().classes();
        return shape != 0 && classes.byShape(shape).isSubtypeOf(classes.byShape(wanted)) ? wanted : 0;
    }

    // These make an exception for the caller to throw. If that fails, they give the error that says why.

    public static long nullPointer(long sp) {
        return make(enter(sp), Throwables::nullPointer);
    }

    public static long divisionByZero(long sp) {
        return make(enter(sp), Throwables::divisionByZero);
    }

    public static long indexOutOfBounds(long sp, int index, int length) {
        return make(enter(sp), thread -> Throwables.indexOutOfBounds(thread, index, length));
    }

    public static long classCast(long sp, long object, int shape) {
        return make(
                enter(sp),
                thread -> Throwables.classCast(
                        thread,
                        thread.vm().classes().of(object),
                        thread.vm().classes().byShape(shape)));
    }

    public static long arrayStore(long sp, long value) {
        return make(enter(sp), thread -> Throwables.arrayStore(thread, value));
    }

    private static long make(GuestThread thread, Consumer<GuestThread> raise) {
        try {
            raise.accept(thread);
        } catch (GuestException whileMaking) {
            // That one is pending instead.
        }
        return takeException(thread);
    }
}
