package dev.belljar.vm.heap;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;

/** {@link System#arraycopy}, with HotSpot's messages. It collects only if it throws. */
public final class ArrayCopy {
    private ArrayCopy() {}

    public static void copy(GuestThread thread, @Ref long from, int fromIndex, @Ref long to, int toIndex, int length) {
        if (from == 0 || to == 0) {
            throw Throwables.nullPointer(thread);
        }
        GuestClass fromType = thread.vm().classes().of(from);
        GuestClass toType = thread.vm().classes().of(to);
        if (!fromType.isArray()
                || !toType.isArray()
                || fromType.elementType().kind() != toType.elementType().kind()) {
            throw notAlike(thread, fromType, toType);
        }
        if ((fromIndex | toIndex | length) < 0
                || length > GuestArrays.length(from) - fromIndex
                || length > GuestArrays.length(to) - toIndex) {
            throw Throwables.create(
                    thread,
                    "java/lang/ArrayIndexOutOfBoundsException",
                    "arraycopy: " + rangeProblem(nameOf(fromType), from, fromIndex, to, toIndex, length));
        }
        if (fromType != toType && !fromType.isSubtypeOf(toType)) {
            copyChecked(thread, from, fromIndex, to, toIndex, length);
            return;
        }
        int shift = toType.elementShift();
        long target = GuestArrays.elementAddress(to, toIndex, shift);
        long bytes = (long) length << shift;
        Memory.copy(GuestArrays.elementAddress(from, fromIndex, shift), target, bytes);
        if (length > 0 && !toType.elementType().isPrimitive() && (Memory.getInt(to) & ObjectLayout.OLD) != 0) {
            thread.vm().heap().collector().dirtyCards(target, bytes);
        }
    }

    private static void copyChecked(
            GuestThread thread, @Ref long from, int fromIndex, @Ref long to, int toIndex, int length) {
        GuestClass bound = thread.vm().classes().of(to).elementType();
        for (int i = 0; i < length; i++) {
            long element = GuestArrays.getReference(from, fromIndex + i);
            if (element != 0 && !bound.isInstance(element)) {
                GuestClass source = thread.vm().classes().of(from).elementType();
                throw storeFailure(
                        thread,
                        bound.isSubtypeOf(source)
                                ? "element type mismatch: can not cast one of the elements of " + source
                                        + "[] to the type of the destination array, " + bound
                                : "type mismatch: can not copy " + source + "[] into " + bound + "[]");
            }
            GuestArrays.setReference(thread, to, toIndex + i, element);
        }
    }

    private static GuestException notAlike(GuestThread thread, GuestClass from, GuestClass to) {
        if (!from.isArray()) {
            return storeFailure(thread, "source type " + from + " is not an array");
        }
        if (!to.isArray()) {
            return storeFailure(thread, "destination type " + to + " is not an array");
        }
        return storeFailure(thread, "type mismatch: can not copy " + nameOf(from) + "[] into " + nameOf(to) + "[]");
    }

    private static GuestException storeFailure(GuestThread thread, String problem) {
        return Throwables.create(thread, "java/lang/ArrayStoreException", "arraycopy: " + problem);
    }

    private static String rangeProblem(
            String kind, @Ref long from, int fromIndex, @Ref long to, int toIndex, int length) {
        String outsideSource = " out of bounds for " + kind + "[" + GuestArrays.length(from) + "]";
        String outsideTarget = " out of bounds for " + kind + "[" + GuestArrays.length(to) + "]";
        if (fromIndex < 0) {
            return "source index " + fromIndex + outsideSource;
        }
        if (toIndex < 0) {
            return "destination index " + toIndex + outsideTarget;
        }
        if (length < 0) {
            return "length " + length + " is negative";
        }
        return length > GuestArrays.length(from) - fromIndex
                ? "last source index " + ((long) fromIndex + length) + outsideSource
                : "last destination index " + ((long) toIndex + length) + outsideTarget;
    }

    private static String nameOf(GuestClass arrayType) {
        return arrayType.elementType().isPrimitive() ? arrayType.elementType().name() : "object array";
    }
}
