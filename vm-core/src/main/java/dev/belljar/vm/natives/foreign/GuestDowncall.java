package dev.belljar.vm.natives.foreign;

import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Stands in for the machine code behind one of the guest's {@code NativeEntryPoint}s. */
final class GuestDowncall {
    private final int[] places;
    private final CallShape shape;
    /** Null if the plain one will do. */
    private final @Nullable Downcall downcall;

    GuestDowncall(GuestThread thread, @Ref long argumentStorages, @Ref long resultStorages) {
        places = Storages.places(thread, argumentStorages);
        shape = Storages.shape(thread, places, resultStorages);
        boolean variadic = uses(places, Storages.VECTOR_COUNT);
        boolean capturesErrno = uses(places, Storages.ERRNO);
        downcall = shape.isPlain() && !variadic && !capturesErrno ? null : new Downcall(shape, variadic, capturesErrno);
    }

    private static boolean uses(int[] places, int wanted) {
        return Arrays.stream(places).anyMatch(place -> place == wanted);
    }

    /** The arguments lie at {@code sp}. Objects never move, so even a critical function may run beside a collection. */
    long call(GuestThread thread, long sp) {
        double[] vectors = new double[shape.vectors()];
        long[] words = new long[shape.words()];
        long function = 0;
        long returnBuffer = 0;
        long errnoAddress = 0;
        for (int i = 0; i < places.length; i++) {
            long slot = sp + (long) i * Long.BYTES;
            long value = Memory.getLong(slot);
            if (i + 1 < places.length && places[i + 1] == Storages.OFFSET) {
                value += Memory.getLong(slot + Long.BYTES);
            }
            switch (places[i]) {
                case Storages.TARGET -> function = value;
                case Storages.RETURN_BUFFER -> returnBuffer = value;
                case Storages.ERRNO -> errnoAddress = value;
                case Storages.VECTOR_COUNT, Storages.OFFSET -> {}
                default -> Places.put(vectors, words, places[i], value);
            }
        }
        thread.enterBlocked();
        long result = downcall == null
                ? Downcall.plain(function, words[0], words[1], words[2], words[3], words[4], words[5])
                : downcall.call(function, vectors, words, errnoAddress);
        thread.leaveBlocked();
        if (returnBuffer != 0) {
            Memory.putLong(returnBuffer, words[0]);
            Memory.putLong(returnBuffer + Storages.secondResultOffset(shape), words[1]);
        }
        return result;
    }
}
