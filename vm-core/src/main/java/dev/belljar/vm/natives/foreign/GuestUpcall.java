package dev.belljar.vm.natives.foreign;

import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.linking.MethodLookup;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.runtime.VmFault;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import java.lang.foreign.Arena;
import java.util.Objects;

/** A C function that calls one of the guest's method handles. All the handle's types are primitive. */
final class GuestUpcall extends Upcall {
    private static final int RETURN_BUFFER_BYTES = 32;

    private final NativeThreads threads;
    private final Vm vm;
    private final @Ref long target;
    private final GuestMethod invoker;
    private final String kinds;
    private final int[] places;
    private final CallShape shape;
    private final Arena arena = Arena.ofShared();

    GuestUpcall(GuestThread thread, @Ref long target, @Ref long argumentStorages, @Ref long resultStorages) {
        this.vm = thread.vm();
        this.threads = vm.foreign().threads();
        this.target = target;
        String descriptor = GuestStrings.toHost(
                thread,
                Calls.invokeVirtual(
                        thread,
                        Fields.get(thread, target, "type"),
                        "toMethodDescriptorString",
                        "()Ljava/lang/String;"));
        invoker = Objects.requireNonNull(
                MethodLookup.find(vm.bootClass(thread, "java/lang/invoke/MethodHandle"), "invokeBasic", descriptor));
        kinds = Descriptors.parameterKinds(descriptor);
        places = Storages.places(thread, argumentStorages);
        shape = Storages.shape(thread, places, resultStorages);
    }

    @Ref
    long target() {
        return target;
    }

    /** Returns the function's address. */
    long open() {
        return new Factory(shape).functionFor(this, arena);
    }

    void close() {
        arena.close();
    }

    @Override
    protected long call(double[] vectors, long[] words) {
        GuestThread thread = threads.currentOrAttach();
        if (thread == null) {
            vm.fail(null, new VmFault("C made an upcall on a thread that cannot be attached"));
            threads.awaitProcessEnd();
            return 0;
        }
        int mark = thread.markLocals();
        try {
            thread.leaveBlocked();
            return shape.returnsPair() ? invokeForPair(thread, vectors, words) : invoke(thread, vectors, words, 0);
        } catch (Throwable failure) {
            // The library catches what its user's handle throws, and exits.
            threads.abandon(thread, failure);
            return 0;
        } finally {
            thread.releaseLocals(mark);
            thread.enterBlocked();
        }
    }

    private long invokeForPair(GuestThread thread, double[] vectors, long[] words) {
        long buffer = Memory.allocateZeroed(RETURN_BUFFER_BYTES);
        try {
            invoke(thread, vectors, words, buffer);
            words[0] = Memory.getLong(buffer);
            words[1] = Memory.getLong(buffer + Storages.secondResultOffset(shape));
            return 0;
        } finally {
            Memory.UNSAFE.freeMemory(buffer);
        }
    }

    private long invoke(GuestThread thread, double[] vectors, long[] words, long returnBuffer) {
        long[] arguments = new long[1 + places.length];
        arguments[0] = target;
        for (int i = 0; i < places.length; i++) {
            arguments[1 + i] = places[i] == Storages.RETURN_BUFFER
                    ? returnBuffer
                    : Places.narrow(kinds.charAt(i), Places.get(vectors, words, places[i]));
        }
        return Calls.invoke(thread, invoker, arguments);
    }
}
