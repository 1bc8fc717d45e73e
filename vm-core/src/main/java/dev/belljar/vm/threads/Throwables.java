package dev.belljar.vm.threads;

import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.code.Env;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.linking.AccessControl;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.VmFault;
import org.jspecify.annotations.Nullable;

/** Throws guest exceptions from the VM. Each method makes one pending and returns the host exception to throw. */
public final class Throwables {
    private static final String OUT_OF_MEMORY = "java/lang/OutOfMemoryError";
    private static final String HEAP_SPACE = "Java heap space";

    private Throwables() {}

    public static GuestException raise(GuestThread thread, @Ref long throwable) {
        Memory.putLong(thread.env() + Env.PENDING_EXCEPTION, throwable);
        return GuestException.PENDING;
    }

    /** An exception of a boot class, by its constructor that takes a message or, failing that, nothing. */
    public static GuestException create(GuestThread thread, String className, @Nullable String message) {
        return create(thread, className, message, 0);
    }

    public static GuestException create(
            GuestThread thread, String className, @Nullable String message, @Ref long cause) {
        if (!thread.vm().canThrow()) {
            throw new VmFault("The class library failed to start: " + className + ": " + message);
        }
        int mark = thread.markLocals();
        try {
            thread.keep(cause);
            String withMessage = "(Ljava/lang/String;)V";
            GuestClass type = thread.vm().bootClass(thread, className);
            boolean plain = message == null
                    ? type.members().method(MethodInfo.CONSTRUCTOR, "()V") != null
                    : type.members().method(MethodInfo.CONSTRUCTOR, withMessage) == null;
            long throwable = plain
                    ? Calls.construct(thread, className, "()V")
                    : Calls.construct(thread, className, withMessage, GuestStrings.toGuestOrNull(thread, message));
            if (cause != 0) {
                Fields.setReference(thread, throwable, "cause", cause);
            }
            return raise(thread, throwable);
        } finally {
            thread.releaseLocals(mark);
        }
    }

    /** Whether the pending exception is an instance of this boot class. */
    public static boolean isPending(GuestThread thread, String className) {
        GuestClass type = thread.vm().loading().bootLoader().find(className);
        return type != null && type.isInstance(thread.pendingException());
    }

    public static GuestException nullPointer(GuestThread thread) {
        return create(thread, "java/lang/NullPointerException", null);
    }

    public static GuestException divisionByZero(GuestThread thread) {
        return create(thread, "java/lang/ArithmeticException", "/ by zero");
    }

    public static GuestException arrayStore(GuestThread thread, @Ref long value) {
        return create(
                thread,
                "java/lang/ArrayStoreException",
                thread.vm().classes().of(value).javaName());
    }

    public static GuestException indexOutOfBounds(GuestThread thread, int index, int length) {
        return create(
                thread,
                "java/lang/ArrayIndexOutOfBoundsException",
                "Index " + index + " out of bounds for length " + length);
    }

    public static GuestException negativeArraySize(GuestThread thread, int length) {
        return create(thread, "java/lang/NegativeArraySizeException", Integer.toString(length));
    }

    public static GuestException classCast(GuestThread thread, GuestClass from, GuestClass to) {
        return create(
                thread,
                "java/lang/ClassCastException",
                "class " + from + " cannot be cast to class " + to + " (" + AccessControl.whereAre(from, to) + ")");
    }

    public static GuestException stackOverflow(GuestThread thread) {
        // The error may cut short the code that drops a scoped value from the cache.
        Memory.putLong(thread.env() + Env.SCOPED_VALUE_CACHE, 0);
        return withoutGuestCode(thread, "java/lang/StackOverflowError", null);
    }

    /** If even the error does not fit in the heap, a spare one without a stack trace is thrown. */
    public static GuestException outOfMemory(GuestThread thread) {
        if (thread.vm().spareOutOfMemoryError() == 0) {
            throw new VmFault("The heap is too small for the class library to start");
        }
        if (thread.makingOutOfMemoryError) {
            return raise(thread, thread.vm().spareOutOfMemoryError());
        }
        thread.makingOutOfMemoryError = true;
        try {
            return withoutGuestCode(thread, OUT_OF_MEMORY, HEAP_SPACE);
        } finally {
            thread.makingOutOfMemoryError = false;
        }
    }

    /** Makes the error for when no other can be made. It lives as long as the VM. */
    public static @Ref long newSpareOutOfMemoryError(GuestThread thread) {
        long error = allocate(thread, OUT_OF_MEMORY, HEAP_SPACE);
        thread.vm().heap().roots().keepForever(error);
        return error;
    }

    /** As on HotSpot, no constructor runs. The class must have been initialised at boot. */
    private static GuestException withoutGuestCode(GuestThread thread, String className, @Nullable String message) {
        int mark = thread.markLocals();
        try {
            long error = allocate(thread, className, message);
            Backtraces.fillIn(thread, error);
            return raise(thread, error);
        } finally {
            thread.releaseLocals(mark);
        }
    }

    private static @Ref long allocate(GuestThread thread, String className, @Nullable String message) {
        long error = thread.vm().heap().newInstance(thread, thread.vm().bootClass(thread, className));
        Fields.setReference(thread, error, "detailMessage", GuestStrings.toGuestOrNull(thread, message));
        return error;
    }
}
