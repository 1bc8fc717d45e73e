package dev.belljar.vm.embedding;

import dev.belljar.vm.heap.Boxes;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import java.lang.reflect.Array;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Carries the values of one call across. Primitives, strings and arrays of them are copied, the guest's once however often
 * they are referred to, so the host's copy is never much larger than the original. Any other guest object crosses as a handle, and no
 * other host object crosses at all.
 */
final class Values {
    private static final String KINDS = "ZBCSIFJD";
    private static final List<Class<?>> PRIMITIVES = List.of(
            boolean.class, byte.class, char.class, short.class, int.class, float.class, long.class, double.class);
    private static final List<Class<?>> WRAPPERS = List.of(
            Boolean.class,
            Byte.class,
            Character.class,
            Short.class,
            Integer.class,
            Float.class,
            Long.class,
            Double.class);

    private final GuestThread thread;
    private final Handles handles;
    private @Nullable Map<Long, Object> copies;

    Values(GuestThread thread, Handles handles) {
        this.thread = thread;
        this.handles = handles;
    }

    /** The primitive kind that a host value wraps, or {@code L}. */
    static char kindOf(@Nullable Object value) {
        int index = value == null ? -1 : WRAPPERS.indexOf(value.getClass());
        return index < 0 ? 'L' : KINDS.charAt(index);
    }

    static boolean canCross(@Nullable Object value) {
        return value == null
                || value instanceof Handles.Handle
                || value instanceof String
                || kindOf(value) != 'L'
                || isCopiedArray(value.getClass());
    }

    /** Whether the value can be passed as this type, as it could in Java. */
    boolean fits(@Nullable Object value, GuestClass type) {
        return type.isPrimitive()
                ? Boxes.widens(kindOf(value), type.kind())
                : value == null || classOf(value).isSubtypeOf(type);
    }

    private GuestClass classOf(Object value) {
        return value instanceof Handles.Handle handle
                ? thread.vm().classes().of(handles.objectOf(thread, handle))
                : counterpart(value.getClass());
    }

    private GuestClass counterpart(Class<?> type) {
        Vm vm = thread.vm();
        if (type == String.class) {
            return vm.core().string();
        }
        if (!WRAPPERS.contains(type) && !isCopiedArray(type)) {
            throw new BadCallException("A " + type.getTypeName()
                    + " cannot be given to a guest; primitives, strings, arrays of them and its own objects can");
        }
        return vm.loading()
                .load(thread, vm.loading().bootLoader(), type.getName().replace('.', '/'));
    }

    private static boolean isCopiedArray(Class<?> type) {
        Class<?> element = type.getComponentType();
        return element != null && (element.isPrimitive() || element == String.class || isCopiedArray(element));
    }

    /** The slot form of a value that {@link #fits}. A reference is rooted in the thread's locals. */
    long toGuest(@Nullable Object value, char wantedKind) {
        if (value == null) {
            return 0;
        }
        char kind = kindOf(value);
        if (kind != 'L') {
            return wantedKind == 'L'
                    ? Boxes.box(thread, kind, bits(kind, value))
                    : Boxes.widen(kind, wantedKind, bits(kind, value));
        }
        if (value instanceof String text) {
            return GuestStrings.toGuest(thread, text);
        }
        return value instanceof Handles.Handle handle ? handles.objectOf(thread, handle) : arrayToGuest(value);
    }

    private static long bits(char kind, Object value) {
        return switch (kind) {
            case 'Z' -> (Boolean) value ? 1 : 0;
            case 'C' -> (Character) value;
            case 'F' -> Float.floatToRawIntBits((Float) value);
            case 'D' -> Double.doubleToRawLongBits((Double) value);
            default -> ((Number) value).longValue();
        };
    }

    private @Ref long arrayToGuest(Object source) {
        GuestClass type = counterpart(source.getClass());
        int length = Array.getLength(source);
        long array = thread.vm().heap().newArray(thread, type, length);
        if (source instanceof Object[] elements) {
            int mark = thread.markLocals();
            for (int i = 0; i < length; i++) {
                GuestArrays.setReference(thread, array, i, toGuest(elements[i], 'L'));
                thread.releaseLocals(mark);
            }
        } else {
            Memory.UNSAFE.copyMemory(
                    source,
                    Memory.UNSAFE.arrayBaseOffset(source.getClass()),
                    null,
                    GuestArrays.dataAddress(array),
                    (long) length << type.elementShift());
        }
        return array;
    }

    /** Never collects, so what it reads stays alive meanwhile. */
    @Nullable
    Object toHost(char kind, long value) {
        return switch (kind) {
            case 'V' -> null;
            case 'Z' -> Boolean.valueOf((int) value != 0);
            case 'B' -> Byte.valueOf((byte) value);
            case 'C' -> Character.valueOf((char) value);
            case 'S' -> Short.valueOf((short) value);
            case 'I' -> Integer.valueOf((int) value);
            case 'F' -> Float.valueOf(Float.intBitsToFloat((int) value));
            case 'J' -> Long.valueOf(value);
            case 'D' -> Double.valueOf(Double.longBitsToDouble(value));
            default -> value == 0 ? null : objectToHost(value);
        };
    }

    private @Nullable Object objectToHost(@Ref long object) {
        GuestClass type = thread.vm().classes().of(object);
        GuestClass string = thread.vm().core().string();
        if (type == string) {
            return GuestStrings.toHost(thread, object);
        }
        if (type.isArray() && (type.baseType().isPrimitive() || type.baseType() == string)) {
            return arrayToHost(object, type);
        }
        char wrapped = Boxes.wrappedKind(type);
        return wrapped != 'L' ? toHost(wrapped, Boxes.unbox(thread, object)) : handles.hold(thread, object);
    }

    private Object arrayToHost(@Ref long array, GuestClass type) {
        int length = GuestArrays.length(array);
        Object copy = Array.newInstance(hostType(type.elementType()), length);
        if (copy instanceof @Nullable Object[] elements) {
            for (int i = 0; i < length; i++) {
                elements[i] = toHostOnce(GuestArrays.getReference(array, i));
            }
        } else {
            Memory.UNSAFE.copyMemory(
                    null,
                    GuestArrays.dataAddress(array),
                    copy,
                    Memory.UNSAFE.arrayBaseOffset(copy.getClass()),
                    (long) length << type.elementShift());
        }
        return copy;
    }

    /** For one of several references, which may all lead to the same large object. */
    @Nullable
    Object toHostOnce(@Ref long object) {
        if (object == 0) {
            return null;
        }
        Map<Long, Object> known = copies != null ? copies : new HashMap<>();
        copies = known;
        Vm vm = thread.vm();
        // Many strings can share one array of characters.
        long identity = vm.classes().of(object) == vm.core().string()
                ? ~vm.core().stringValue().get(object)
                : object;
        Object copy = known.get(identity);
        if (copy == null) {
            copy = objectToHost(object);
            // Each handle must be closable by itself.
            if (!(copy instanceof Handles.Handle)) {
                known.put(identity, copy);
            }
        }
        return copy;
    }

    private static Class<?> hostType(GuestClass type) {
        return type.isArray()
                ? hostType(type.elementType()).arrayType()
                : type.isPrimitive() ? PRIMITIVES.get(KINDS.indexOf(type.kind())) : String.class;
    }
}
