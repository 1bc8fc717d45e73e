package dev.belljar.vm.natives.lang;

import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.heap.Boxes;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;

/** Reads and writes array elements by reflection, with the widening conversions of JLS 5.1.2. */
@NativesOf("java/lang/reflect/Array")
final class ArrayElementNatives {
    private static final String MISMATCH = "argument type mismatch";

    private ArrayElementNatives() {}

    @Native
    static @Ref long get(GuestThread thread, @Ref long array, int index) {
        char kind = ArrayNatives.elementTypeOf(thread, array).kind();
        return Boxes.box(thread, kind, Memory.get(kind, addressOf(thread, array, index, kind)));
    }

    @Native
    static void set(GuestThread thread, @Ref long array, int index, @Ref long value) {
        GuestClass type = ArrayNatives.elementTypeOf(thread, array);
        if (type.isPrimitive()) {
            if (value == 0) {
                throw ArrayNatives.illegalArgument(thread, null);
            }
            char kind = Boxes.wrappedKind(thread.vm().classes().of(value));
            write(thread, array, index, kind, kind == 'L' ? 0 : Boxes.unbox(thread, value));
            return;
        }
        long slot = addressOf(thread, array, index, 'L');
        if (value != 0 && !type.isInstance(value)) {
            throw ArrayNatives.illegalArgument(thread, "array element type mismatch");
        }
        FastPaths.storeReference(thread.env(), array, slot, value);
    }

    @Native
    static boolean getBoolean(GuestThread thread, @Ref long array, int index) {
        return read(thread, array, index, 'Z') != 0;
    }

    @Native
    static void setBoolean(GuestThread thread, @Ref long array, int index, boolean value) {
        write(thread, array, index, 'Z', value ? 1 : 0);
    }

    @Native
    static byte getByte(GuestThread thread, @Ref long array, int index) {
        return (byte) read(thread, array, index, 'B');
    }

    @Native
    static void setByte(GuestThread thread, @Ref long array, int index, byte value) {
        write(thread, array, index, 'B', value);
    }

    @Native
    static char getChar(GuestThread thread, @Ref long array, int index) {
        return (char) read(thread, array, index, 'C');
    }

    @Native
    static void setChar(GuestThread thread, @Ref long array, int index, char value) {
        write(thread, array, index, 'C', value);
    }

    @Native
    static short getShort(GuestThread thread, @Ref long array, int index) {
        return (short) read(thread, array, index, 'S');
    }

    @Native
    static void setShort(GuestThread thread, @Ref long array, int index, short value) {
        write(thread, array, index, 'S', value);
    }

    @Native
    static int getInt(GuestThread thread, @Ref long array, int index) {
        return (int) read(thread, array, index, 'I');
    }

    @Native
    static void setInt(GuestThread thread, @Ref long array, int index, int value) {
        write(thread, array, index, 'I', value);
    }

    @Native
    static long getLong(GuestThread thread, @Ref long array, int index) {
        return read(thread, array, index, 'J');
    }

    @Native
    static void setLong(GuestThread thread, @Ref long array, int index, long value) {
        write(thread, array, index, 'J', value);
    }

    @Native
    static float getFloat(GuestThread thread, @Ref long array, int index) {
        return Float.intBitsToFloat((int) read(thread, array, index, 'F'));
    }

    @Native
    static void setFloat(GuestThread thread, @Ref long array, int index, float value) {
        write(thread, array, index, 'F', Float.floatToRawIntBits(value));
    }

    @Native
    static double getDouble(GuestThread thread, @Ref long array, int index) {
        return Double.longBitsToDouble(read(thread, array, index, 'D'));
    }

    @Native
    static void setDouble(GuestThread thread, @Ref long array, int index, double value) {
        write(thread, array, index, 'D', Double.doubleToRawLongBits(value));
    }

    private static long read(GuestThread thread, @Ref long array, int index, char wanted) {
        char kind = ArrayNatives.elementTypeOf(thread, array).kind();
        if (kind == 'L') {
            throw ArrayNatives.illegalArgument(thread, "Argument is not an array of primitive type");
        }
        long address = addressOf(thread, array, index, kind);
        return convert(thread, kind, wanted, Memory.get(kind, address));
    }

    private static void write(GuestThread thread, @Ref long array, int index, char given, long value) {
        char kind = ArrayNatives.elementTypeOf(thread, array).kind();
        if (kind == 'L') {
            throw ArrayNatives.illegalArgument(thread, "Argument is not an array of primitive type");
        }
        Memory.put(kind, addressOf(thread, array, index, kind), convert(thread, given, kind, value));
    }

    private static long convert(GuestThread thread, char from, char to, long value) {
        if (!Boxes.widens(from, to)) {
            throw ArrayNatives.illegalArgument(thread, MISMATCH);
        }
        return Boxes.widen(from, to, value);
    }

    private static long addressOf(GuestThread thread, @Ref long array, int index, char kind) {
        if (!FastPaths.hasElement(array, index)) {
            throw Throwables.create(thread, "java/lang/ArrayIndexOutOfBoundsException", null);
        }
        return GuestArrays.elementAddress(array, index, Memory.sizeShift(kind));
    }
}
