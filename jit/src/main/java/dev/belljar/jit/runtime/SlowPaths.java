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
 * Where compiled code goes when a fast path will not do. Each method that may collect takes the caller's frame and site word.
 * One that is told to {@code report} failure returns 0 or false instead of throwing, and the caller then exits.
 */
public final class SlowPaths {
    private SlowPaths() {}

    private static GuestThread enter(long env, long frame, int siteWord) {
        GuestThread thread = GuestThread.current();
        thread.vm().sites().of(siteWord).enter(env, frame);
        return thread;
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

    public static boolean poll(long env, long frame, int siteWord, boolean report, int stackBytes) {
        GuestThread thread = GuestThread.current();
        if (stackBytes > 0 && thread.overflows(frame + stackBytes)) {
            if (report) {
                return false;
            }
            thread.setTop(frame);
            throw Throwables.stackOverflow(thread);
        }
        enter(env, frame, siteWord).poll();
        return true;
    }

    public static long newInstance(long env, long frame, int siteWord, boolean report, int shape, int sizeBytes) {
        GuestThread thread = enter(env, frame, siteWord);
        try {
            return thread.vm().heap().allocateInstance(thread, shape, sizeBytes);
        } catch (GuestException e) {
            swallowIf(report, thread, e);
            return 0;
        }
    }

    public static long newArray(
            long env, long frame, int siteWord, boolean report, int shape, int elementShift, int length) {
        GuestThread thread = enter(env, frame, siteWord);
        try {
            return thread.vm().heap().allocateArray(thread, shape, elementShift, length);
        } catch (GuestException e) {
            swallowIf(report, thread, e);
            return 0;
        }
    }

    public static boolean lock(long env, long frame, int siteWord, boolean report, long object) {
        GuestThread thread = enter(env, frame, siteWord);
        int mark = thread.markLocals();
        thread.vm().monitors().enter(thread, thread.keep(object));
        thread.releaseLocals(mark);
        return true;
    }

    public static boolean unlock(long env, long frame, int siteWord, boolean report, long object) {
        GuestThread thread = enter(env, frame, siteWord);
        try {
            thread.vm().monitors().exit(thread, object);
            return true;
        } catch (GuestException e) {
            swallowIf(report, thread, e);
            return false;
        }
    }

    public static long newNestedArray(long env, long frame, int siteWord, int shape, long lengthList) {
        GuestThread thread = enter(env, frame, siteWord);
        int[] lengths = new int[GuestArrays.length(lengthList)];
        Arrays.setAll(lengths, i -> Memory.getInt(GuestArrays.elementAddress(lengthList, i, 3)));
        int mark = thread.markLocals();
        try {
            return GuestArrays.newNested(thread, thread.vm().classes().byShape(shape), lengths);
        } finally {
            thread.releaseLocals(mark);
        }
    }

    public static void registerFinalizer(long env, long frame, int siteWord, long object) {
        Calls.invokeStatic(
                enter(env, frame, siteWord), "java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V", object);
    }

    /** The target of a virtual call. It collects only if it throws. */
    public static GuestMethod select(MethodTable methods, long env, long sp, long receiver, int resolvedId) {
        int id = FastPaths.dispatch(FastPaths.recordOf(env, receiver), resolvedId);
        if (id != 0) {
            return methods.byId(id);
        }
        GuestThread thread = GuestThread.current();
        thread.setTop(sp);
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

    public static long nullPointer(long env, long frame, int siteWord) {
        return make(enter(env, frame, siteWord), Throwables::nullPointer);
    }

    public static long divisionByZero(long env, long frame, int siteWord) {
        return make(enter(env, frame, siteWord), Throwables::divisionByZero);
    }

    public static long indexOutOfBounds(long env, long frame, int siteWord, int index, int length) {
        return make(enter(env, frame, siteWord), thread -> Throwables.indexOutOfBounds(thread, index, length));
    }

    public static long classCast(long env, long frame, int siteWord, long object, int shape) {
        return make(
                enter(env, frame, siteWord),
                thread -> Throwables.classCast(
                        thread,
                        thread.vm().classes().of(object),
                        thread.vm().classes().byShape(shape)));
    }

    public static long arrayStore(long env, long frame, int siteWord, long value) {
        return make(enter(env, frame, siteWord), thread -> Throwables.arrayStore(thread, value));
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
