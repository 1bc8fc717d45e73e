package dev.belljar.jit.runtime;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.vm.runtime.VmFault;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import jdk.internal.misc.Unsafe;

/**
 * The host has hand-written machine code for some of the class library's routines, which works on host arrays only. This
 * class reaches those routines, and carries guest arrays there and back.
 */
final class HostLibrary {
    static final Unsafe U = Unsafe.getUnsafe();

    /** No collection can start during a routine, so longer work is left to the guest's code, which polls. */
    static final int MAX_STEPS = 1 << 23;

    private static final MethodHandles.Lookup TRUSTED = trustedLookup();

    private HostLibrary() {}

    private static MethodHandles.Lookup trustedLookup() {
        try {
            Field field = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
            return (MethodHandles.Lookup) U.getReference(U.staticFieldBase(field), U.staticFieldOffset(field));
        } catch (NoSuchFieldException e) {
            throw fault(e);
        }
    }

    static Class<?> type(String name) {
        try {
            return Class.forName(name);
        } catch (ClassNotFoundException e) {
            throw fault(e);
        }
    }

    /** An object that no constructor has seen. */
    static Object blank(Class<?> type) {
        try {
            return U.allocateInstance(type);
        } catch (InstantiationException e) {
            throw fault(e);
        }
    }

    /** Stores an array or another object in a field of any access, and returns it. */
    static <T> T attach(Object holder, Class<?> declarer, String field, T value) {
        U.putReference(holder, U.objectFieldOffset(declarer, field), value);
        return value;
    }

    /** A receiver is taken as a plain object, so that callers need no access to its class. */
    static MethodHandle routine(Class<?> owner, String name, Class<?>... parameters) {
        try {
            MethodHandle handle = TRUSTED.unreflect(owner.getDeclaredMethod(name, parameters));
            boolean isStatic = handle.type().parameterCount() == parameters.length;
            return isStatic ? handle : handle.asType(handle.type().changeParameterType(0, Object.class));
        } catch (ReflectiveOperationException e) {
            throw fault(e);
        }
    }

    private static VmFault fault(Throwable cause) {
        return new VmFault("The host's class library lacks a routine", cause);
    }

    static int[] ints(long array, int count) {
        return read(array, 0, new int[count], (long) count * Integer.BYTES);
    }

    /** Fills the start of a host array of any primitive type. */
    static <T> T read(long array, long byteOffset, T copy, long bytes) {
        U.copyMemory(null, array + ObjectLayout.ARRAY_DATA_OFFSET + byteOffset, copy, base(copy), bytes);
        return copy;
    }

    static void write(Object copy, long array, long byteOffset, long bytes) {
        U.copyMemory(copy, base(copy), null, array + ObjectLayout.ARRAY_DATA_OFFSET + byteOffset, bytes);
    }

    private static long base(Object array) {
        return array instanceof byte[]
                ? Unsafe.ARRAY_BYTE_BASE_OFFSET
                : array instanceof int[] || array instanceof float[]
                        ? Unsafe.ARRAY_INT_BASE_OFFSET
                        : Unsafe.ARRAY_LONG_BASE_OFFSET;
    }
}
