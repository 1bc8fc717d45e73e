package dev.belljar.vm.heap;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.Objects;
import jdk.internal.misc.Unsafe;

/** Guest arrays from host code. Only {@link #checkRange} checks anything. New arrays are rooted in the thread's locals. */
public final class GuestArrays {
    private GuestArrays() {}

    public static int length(@Ref long array) {
        return Memory.getInt(array + ObjectLayout.ARRAY_LENGTH_OFFSET);
    }

    public static long dataAddress(@Ref long array) {
        return array + ObjectLayout.ARRAY_DATA_OFFSET;
    }

    public static long elementAddress(@Ref long array, int index, int elementShift) {
        return dataAddress(array) + ((long) index << elementShift);
    }

    public static void checkRange(GuestThread thread, @Ref long array, int offset, int length) {
        if (array == 0) {
            throw Throwables.nullPointer(thread);
        }
        if (offset < 0 || length < 0 || length > length(array) - offset) {
            throw Throwables.create(thread, "java/lang/IndexOutOfBoundsException", null);
        }
    }

    public static byte[] toHostBytes(@Ref long array) {
        return toHostBytes(array, 0, length(array));
    }

    public static byte[] toHostBytes(@Ref long array, int offset, int length) {
        byte[] bytes = new byte[length];
        Memory.UNSAFE.copyMemory(null, dataAddress(array) + offset, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, length);
        return bytes;
    }

    public static void copyIn(byte[] from, int fromIndex, @Ref long array, int index, int length) {
        Objects.checkFromIndexSize(fromIndex, length, from.length);
        Memory.UNSAFE.copyMemory(
                from, Unsafe.ARRAY_BYTE_BASE_OFFSET + fromIndex, null, dataAddress(array) + index, length);
    }

    public static @Ref long newBytes(GuestThread thread, byte[] bytes) {
        long array = newPrimitives(thread, 'B', bytes.length);
        copyIn(bytes, 0, array, 0, bytes.length);
        return array;
    }

    /** An array of one of the kinds {@code ZBCSIFJD}. */
    public static @Ref long newPrimitives(GuestThread thread, char kind, int length) {
        return newArray(thread, thread.vm().core().primitive(kind), length);
    }

    public static @Ref long newArray(GuestThread thread, GuestClass elementType, int length) {
        return thread.vm().heap().newArray(thread, thread.vm().loading().arrayOf(thread, elementType), length);
    }

    /** An {@code Object[]} of these references. */
    public static @Ref long newObjects(GuestThread thread, long... references) {
        return newFilled(thread, thread.vm().core().object(), references);
    }

    /** An array of these instances of a boot class, which must be rooted. */
    public static @Ref long newInstances(GuestThread thread, String className, long... references) {
        return newFilled(thread, thread.vm().bootClass(thread, className), references);
    }

    private static @Ref long newFilled(GuestThread thread, GuestClass elementType, long[] references) {
        long array = newArray(thread, elementType, references.length);
        for (int i = 0; i < references.length; i++) {
            setReference(thread, array, i, references[i]);
        }
        return array;
    }

    /** What {@code multianewarray} makes. */
    public static @Ref long newNested(GuestThread thread, GuestClass arrayType, int[] lengths) {
        for (int length : lengths) {
            if (length < 0) {
                throw Throwables.negativeArraySize(thread, length);
            }
        }
        return newNested(thread, arrayType, lengths, 0);
    }

    private static @Ref long newNested(GuestThread thread, GuestClass arrayType, int[] lengths, int level) {
        long array = thread.vm().heap().newArray(thread, arrayType, lengths[level]);
        int mark = thread.markLocals();
        for (int i = 0; level + 1 < lengths.length && i < lengths[level]; i++) {
            setReference(thread, array, i, newNested(thread, arrayType.elementType(), lengths, level + 1));
            thread.releaseLocals(mark);
        }
        return array;
    }

    public static @Ref long getReference(@Ref long array, int index) {
        return Memory.getLong(referenceAddress(array, index));
    }

    public static void setReference(GuestThread thread, @Ref long array, int index, @Ref long value) {
        FastPaths.storeReference(thread.env(), array, referenceAddress(array, index), value);
    }

    public static long referenceAddress(@Ref long array, int index) {
        return dataAddress(array) + (long) index * ObjectLayout.REFERENCE_BYTES;
    }
}
