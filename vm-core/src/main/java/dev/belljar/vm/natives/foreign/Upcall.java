package dev.belljar.vm.natives.foreign;

import dev.belljar.vm.runtime.VmFault;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** Host code that C can call. It must not throw, as the host would end the process. */
public abstract class Upcall {
    /** Returns the result register. A pair of them is left in the first two words. */
    protected abstract long call(double[] vectors, long[] words);

    final double callForVector(double[] vectors, long[] words) {
        return Double.longBitsToDouble(call(vectors, words));
    }

    final MemorySegment callForPair(double[] vectors, long[] words) {
        call(vectors, words);
        return MemorySegment.ofArray(words);
    }

    /** Makes C functions of one shape. */
    public static final class Factory {
        private final FunctionDescriptor descriptor;
        private final MethodHandle handle;

        public Factory(CallShape shape) {
            descriptor = shape.descriptor();
            String name = shape.returnsPair() ? "callForPair" : shape.returnsVector() ? "callForVector" : "call";
            MethodType type =
                    MethodType.methodType(descriptor.toMethodType().returnType(), double[].class, long[].class);
            try {
                handle = MethodHandles.lookup()
                        .findVirtual(Upcall.class, name, type)
                        .asCollector(long[].class, shape.words())
                        .asCollector(1, double[].class, shape.vectors());
            } catch (ReflectiveOperationException e) {
                throw new VmFault("Upcall has no method " + name, e);
            }
        }

        /** The address of a function that runs the target, for as long as the arena lives. */
        @SuppressWarnings("restricted")
        public long functionFor(Upcall target, Arena arena) {
            return Linker.nativeLinker()
                    .upcallStub(handle.bindTo(target), descriptor, arena)
                    .address();
        }
    }
}
