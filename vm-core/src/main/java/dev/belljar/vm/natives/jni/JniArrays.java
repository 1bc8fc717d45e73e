package dev.belljar.vm.natives.jni;

import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.Throwables;

/** The JNI functions on arrays. */
final class JniArrays {
    /** The modes of releasing elements, besides 0, which copies back and frees. */
    private static final int COMMIT = 1;

    private static final int ABORT = 2;

    private JniArrays() {}

    static int length(JniEnv env, long handle) {
        return GuestArrays.length(array(env, handle));
    }

    private static @Ref long array(JniEnv env, long handle) {
        long array = env.nonNull(handle, "an array");
        if (!env.vm.classes().of(array).isArray()) {
            throw new Misuse("expected an array, but got a " + env.vm.classes().of(array));
        }
        return array;
    }

    /** Elements of another primitive type do no harm if they have the same size. */
    private static @Ref long array(JniEnv env, char kind, long handle) {
        long array = array(env, handle);
        GuestClass type = env.vm.classes().of(array);
        char actual = type.elementType().kind();
        if (actual != kind
                && (actual == 'L'
                        || kind == 'L'
                        || Memory.sizeShift(actual) != Memory.sizeShift(kind)
                        || env.checks())) {
            throw new Misuse("the array is a " + Descriptors.sourceName(type.descriptor()));
        }
        return array;
    }

    static long newObjects(JniEnv env, int length, long elementType, long initial) {
        GuestClass type = env.type(elementType);
        long element = env.object(initial);
        if (type.isPrimitive()) {
            throw new Misuse("the element type is " + type);
        }
        if (element != 0 && env.checks()) {
            env.requireInstance(element, type);
        }
        env.vm.initializer().initialize(env.thread, type.baseType());
        long array = GuestArrays.newArray(env.thread, type, length);
        for (int i = 0; element != 0 && i < length; i++) {
            GuestArrays.setReference(env.thread, array, i, element);
        }
        return env.local(array);
    }

    static long getObject(JniEnv env, long handle, int index) {
        return env.local(GuestArrays.getReference(arrayWithIndex(env, handle, index), index));
    }

    static long setObject(JniEnv env, long handle, int index, long valueHandle) {
        long array = arrayWithIndex(env, handle, index);
        long value = env.object(valueHandle);
        GuestClass type = env.vm.classes().of(array);
        if (value != 0 && !type.elementType().isInstance(value)) {
            throw Throwables.create(
                    env.thread,
                    "java/lang/ArrayStoreException",
                    "type mismatch: can not store " + env.vm.classes().of(value) + " to " + type.baseType() + "["
                            + index + "]" + "[]".repeat(Descriptors.dimensions(type.descriptor()) - 1));
        }
        GuestArrays.setReference(env.thread, array, index, value);
        return 0;
    }

    private static @Ref long arrayWithIndex(JniEnv env, long handle, int index) {
        long array = array(env, 'L', handle);
        if (index < 0 || index >= GuestArrays.length(array)) {
            throw Throwables.indexOutOfBounds(env.thread, index, GuestArrays.length(array));
        }
        return array;
    }

    /** A copy, as on HotSpot: libraries count on {@code JNI_ABORT} to discard their changes. */
    static long copyOfElements(JniEnv env, char kind, long handle, long isCopy) {
        long array = array(env, kind, handle);
        long bytes = (long) GuestArrays.length(array) << Memory.sizeShift(kind);
        long copy = Copies.allocate(env, bytes, isCopy);
        Copies.reportCopy(isCopy, bytes != 0);
        Memory.copy(GuestArrays.dataAddress(array), copy, bytes);
        return copy;
    }

    static long releaseElements(JniEnv env, char kind, long handle, long copy, int mode) {
        long array = array(env, kind, handle);
        if (mode != ABORT) {
            Memory.copy(
                    copy, GuestArrays.dataAddress(array), (long) GuestArrays.length(array) << Memory.sizeShift(kind));
        }
        return mode == COMMIT ? 0 : Copies.free(env, copy);
    }

    static long copyRegion(JniEnv env, char kind, long handle, int start, int length, long buffer, boolean intoArray) {
        long array = array(env, kind, handle);
        int size = GuestArrays.length(array);
        if (length < 0 || start < 0 || length > size - start) {
            throw Throwables.create(
                    env.thread,
                    "java/lang/ArrayIndexOutOfBoundsException",
                    length < 0
                            ? "Length " + length + " is negative"
                            : "Array region " + start + ".." + ((long) start + length) + " out of bounds for length "
                                    + size);
        }
        int shift = Memory.sizeShift(kind);
        long region = GuestArrays.elementAddress(array, start, shift);
        Memory.copy(intoArray ? buffer : region, intoArray ? region : buffer, (long) length << shift);
        return 0;
    }

    /** Objects never move, so C gets the array itself, and collections go on meanwhile. */
    static long critical(JniEnv env, long handle, long isCopy) {
        long array = array(env, handle);
        if (!env.vm.classes().of(array).elementType().isPrimitive()) {
            throw new Misuse("the array holds references");
        }
        Copies.reportCopy(isCopy, false);
        return GuestArrays.dataAddress(array);
    }
}
