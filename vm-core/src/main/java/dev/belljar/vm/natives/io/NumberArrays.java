package dev.belljar.vm.natives.io;

import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;

/** Moves a few numbers into and out of guest arrays, checking the length. */
public final class NumberArrays {
    private NumberArrays() {}

    public static @Ref long newInts(GuestThread thread, int... values) {
        @Ref long array = GuestArrays.newPrimitives(thread, 'I', values.length);
        setInts(thread, array, values);
        return array;
    }

    public static int[] getInts(@Ref long array) {
        int[] values = new int[GuestArrays.length(array)];
        for (int index = 0; index < values.length; index++) {
            values[index] = Memory.getInt(GuestArrays.dataAddress(array) + (long) index * Integer.BYTES);
        }
        return values;
    }

    public static void setInts(GuestThread thread, @Ref long array, int... values) {
        GuestArrays.checkRange(thread, array, 0, values.length);
        for (int index = 0; index < values.length; index++) {
            Memory.putInt(GuestArrays.dataAddress(array) + (long) index * Integer.BYTES, values[index]);
        }
    }

    public static void setLongs(GuestThread thread, @Ref long array, long... values) {
        GuestArrays.checkRange(thread, array, 0, values.length);
        for (int index = 0; index < values.length; index++) {
            Memory.putLong(GuestArrays.dataAddress(array) + (long) index * Long.BYTES, values[index]);
        }
    }
}
