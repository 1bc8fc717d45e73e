package dev.belljar.vm.natives.lang;

import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import org.jspecify.annotations.Nullable;

@NativesOf("java/lang/reflect/Array")
final class ArrayNatives {
    private ArrayNatives() {}

    @Native
    static int getLength(GuestThread thread, @Ref long array) {
        elementTypeOf(thread, array);
        return GuestArrays.length(array);
    }

    @Native
    static @Ref long newArray(GuestThread thread, GuestClass elementType, int length) {
        if (length < 0) {
            throw Throwables.negativeArraySize(thread, length);
        }
        return thread.vm().heap().newArray(thread, arrayType(thread, elementType, 1), length);
    }

    @Native
    static @Ref long multiNewArray(GuestThread thread, GuestClass elementType, @Ref long dimensions) {
        int[] lengths = new int[getLength(thread, dimensions)];
        if (lengths.length == 0 || lengths.length > Descriptors.MAX_ARRAY_DIMENSIONS) {
            throw illegalArgument(thread, null);
        }
        for (int i = 0; i < lengths.length; i++) {
            lengths[i] = Memory.getInt(GuestArrays.elementAddress(dimensions, i, 2));
            if (lengths[i] < 0) {
                throw Throwables.negativeArraySize(thread, lengths[i]);
            }
        }
        return GuestArrays.newNested(thread, arrayType(thread, elementType, lengths.length), lengths);
    }

    private static GuestClass arrayType(GuestThread thread, GuestClass elementType, int dimensions) {
        if (elementType.kind() == 'V'
                || Descriptors.dimensions(elementType.name()) + dimensions > Descriptors.MAX_ARRAY_DIMENSIONS) {
            throw illegalArgument(thread, null);
        }
        GuestClass type = elementType;
        for (int i = 0; i < dimensions; i++) {
            type = thread.vm().loading().arrayOf(thread, type);
        }
        return type;
    }

    static GuestClass elementTypeOf(GuestThread thread, @Ref long array) {
        if (array == 0) {
            throw Throwables.nullPointer(thread);
        }
        GuestClass type = thread.vm().classes().of(array);
        if (!type.isArray()) {
            throw illegalArgument(thread, "Argument is not an array");
        }
        return type.elementType();
    }

    static GuestException illegalArgument(GuestThread thread, @Nullable String message) {
        return Throwables.create(thread, "java/lang/IllegalArgumentException", message);
    }
}
