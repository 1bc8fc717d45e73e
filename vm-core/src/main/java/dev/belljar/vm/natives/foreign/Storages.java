package dev.belljar.vm.natives.foreign;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.Arrays;
import java.util.List;

/** Reads the {@code VMStorage}s in which the guest's linker says where each argument and result goes. */
final class Storages {
    /** Places that are no argument of C. They are the stub's own, in the order of {@code StubLocations}. */
    static final int TARGET = Integer.MIN_VALUE;

    static final int RETURN_BUFFER = TARGET + 1;
    static final int ERRNO = TARGET + 2;
    /** The count of vector registers, which a variadic function wants in {@code rax}. */
    static final int VECTOR_COUNT = TARGET + 3;
    /** An offset to add to the argument before, which is an array or null. */
    static final int OFFSET = TARGET + 4;

    /** The values of {@code X86_64Architecture.StorageType}. */
    private static final int INTEGER = 0;

    private static final int VECTOR = 1;
    private static final int STACK = 3;
    /** The encodings of rdi, rsi, rdx, rcx, r8 and r9. */
    private static final List<Integer> ARGUMENT_REGISTERS = List.of(7, 6, 2, 1, 8, 9);

    private Storages() {}

    static int[] places(GuestThread thread, @Ref long storages) {
        int[] places = new int[GuestArrays.length(storages)];
        for (int i = 0; i < places.length; i++) {
            long storage = GuestArrays.getReference(storages, i);
            places[i] = storage == 0 ? OFFSET : place(thread, storage);
        }
        return places;
    }

    private static int place(GuestThread thread, @Ref long storage) {
        int index = Fields.getInt(thread, storage, "indexOrOffset");
        return switch (Fields.getInt(thread, storage, "type")) {
            case INTEGER -> ARGUMENT_REGISTERS.contains(index) ? ARGUMENT_REGISTERS.indexOf(index) : VECTOR_COUNT;
            case VECTOR -> ~index;
            case STACK -> Places.WORD_REGISTERS + index / Long.BYTES;
            default -> TARGET + index;
        };
    }

    static boolean isArgument(int place) {
        return place > OFFSET;
    }

    static CallShape shape(GuestThread thread, int[] places, @Ref long resultStorages) {
        StringBuilder results = new StringBuilder();
        for (int place : places(thread, resultStorages)) {
            results.append(place < 0 && isArgument(place) ? 'D' : 'J');
        }
        CallShape shape = CallShape.of(
                Arrays.stream(places).filter(Storages::isArgument).toArray(),
                results.isEmpty() ? "J" : results.toString());
        if (shape.words() > CallShape.MAX_WORDS) {
            throw Throwables.create(
                    thread,
                    "java/lang/IllegalArgumentException",
                    "The arguments take " + shape.words() + " words, and Belljar can pass " + CallShape.MAX_WORDS);
        }
        return shape;
    }

    /** Where a return buffer holds the second of two registers. A vector register takes 16 bytes. */
    static int secondResultOffset(CallShape shape) {
        return shape.results().charAt(0) == 'D' ? 2 * Long.BYTES : Long.BYTES;
    }
}
