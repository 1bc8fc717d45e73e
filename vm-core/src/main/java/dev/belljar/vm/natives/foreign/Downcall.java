package dev.belljar.vm.natives.foreign;

import dev.belljar.vm.runtime.VmFault;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;

/** Calls C functions of one shape. A guest thread must be blocked meanwhile. */
public final class Downcall {
    private static final MethodHandle PLAIN = link(new CallShape(0, Places.WORD_REGISTERS, "J"));

    private final CallShape shape;
    private final MethodHandle handle;

    public Downcall(CallShape shape, boolean variadic, boolean capturesErrno) {
        this.shape = shape;
        List<Linker.Option> options = new ArrayList<>();
        if (variadic) {
            options.add(Linker.Option.firstVariadicArg(0));
        }
        if (capturesErrno) {
            options.add(Linker.Option.captureCallState("errno"));
        }
        MethodHandle call = link(shape, options.toArray(new Linker.Option[0]));
        if (!shape.returnsPair()) {
            call = MethodHandles.dropArguments(call, 1, SegmentAllocator.class);
        }
        if (!capturesErrno) {
            call = MethodHandles.dropArguments(call, 2, MemorySegment.class);
        }
        call = call.asSpreader(long[].class, shape.words()).asSpreader(3, double[].class, shape.vectors());
        if (shape.returnsPair()) {
            call = MethodHandles.dropReturn(call);
        }
        handle = call.asType(call.type().changeReturnType(shape.returnsVector() ? double.class : long.class));
    }

    @SuppressWarnings("restricted")
    private static MethodHandle link(CallShape shape, Linker.Option... options) {
        return Linker.nativeLinker().downcallHandle(shape.descriptor(), options);
    }

    /** The fast way to call a function whose shape {@link CallShape#isPlain is plain}. */
    public static long plain(long function, long a, long b, long c, long d, long e, long f) {
        try {
            return (long) PLAIN.invokeExact(MemorySegment.ofAddress(function), a, b, c, d, e, f);
        } catch (Throwable thrown) {
            throw failure(thrown);
        }
    }

    /**
     * Returns the result register. A pair of them is left in the first two words.
     *
     * @param errnoAddress where to store {@code errno}, if that is captured
     */
    @SuppressWarnings("restricted")
    public long call(long function, double[] vectors, long[] words, long errnoAddress) {
        MemorySegment target = MemorySegment.ofAddress(function);
        SegmentAllocator pair =
                shape.returnsPair() ? SegmentAllocator.prefixAllocator(MemorySegment.ofArray(words)) : null;
        MemorySegment errno =
                errnoAddress == 0 ? null : MemorySegment.ofAddress(errnoAddress).reinterpret(Integer.BYTES);
        try {
            return shape.returnsVector()
                    ? Double.doubleToRawLongBits((double) handle.invokeExact(target, pair, errno, vectors, words))
                    : (long) handle.invokeExact(target, pair, errno, vectors, words);
        } catch (Throwable e) {
            throw failure(e);
        }
    }

    private static VmFault failure(Throwable cause) {
        return new VmFault("The host could not call a C function: " + cause, cause);
    }
}
