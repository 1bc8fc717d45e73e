package dev.belljar.vm.natives.zip;

import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.natives.io.RawBuffers;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.nio.ByteBuffer;
import java.util.zip.Deflater;

@NativesOf("java/util/zip/Deflater")
final class DeflaterNatives {
    private static final int FINISH = 4;

    // A change of parameters arrives as | level | strategy:2 | 1 |.
    private static final int STRATEGY_SHIFT = 1;
    private static final int STRATEGY_MASK = 3;
    private static final int LEVEL_SHIFT = 3;

    private DeflaterNatives() {}

    @Native
    static long init(GuestThread thread, int level, int strategy, boolean raw) {
        if (level < Deflater.DEFAULT_COMPRESSION || level > Deflater.BEST_COMPRESSION) {
            throw Throwables.create(thread, "java/lang/IllegalArgumentException", null);
        }
        Deflater deflater = new Deflater(level, raw);
        deflater.setStrategy(strategy);
        return ZipCalls.register(thread, deflater);
    }

    @Native
    static void setDictionary(GuestThread thread, long handle, @Ref long bytes, int offset, int length) {
        useDictionary(thread, handle, RawBuffers.view(thread, bytes, offset, length));
    }

    @Native
    static void setDictionaryBuffer(GuestThread thread, long handle, long address, int length) {
        useDictionary(thread, handle, RawBuffers.view(address, length));
    }

    private static void useDictionary(GuestThread thread, long handle, ByteBuffer dictionary) {
        try {
            deflater(thread, handle).setDictionary(dictionary);
        } catch (IllegalArgumentException refused) {
            throw Throwables.create(thread, "java/lang/IllegalArgumentException", refused.getMessage());
        }
    }

    @Native
    static long deflateBytesBytes(
            GuestThread thread,
            @Ref long self,
            long handle,
            @Ref long input,
            int inputOffset,
            int inputLength,
            @Ref long output,
            int outputOffset,
            int outputLength,
            int flush,
            int parameters) {
        return deflate(
                thread,
                handle,
                RawBuffers.view(thread, input, inputOffset, inputLength),
                RawBuffers.view(thread, output, outputOffset, outputLength),
                flush,
                parameters);
    }

    @Native
    static long deflateBytesBuffer(
            GuestThread thread,
            @Ref long self,
            long handle,
            @Ref long input,
            int inputOffset,
            int inputLength,
            long output,
            int outputLength,
            int flush,
            int parameters) {
        return deflate(
                thread,
                handle,
                RawBuffers.view(thread, input, inputOffset, inputLength),
                RawBuffers.view(output, outputLength),
                flush,
                parameters);
    }

    @Native
    static long deflateBufferBytes(
            GuestThread thread,
            @Ref long self,
            long handle,
            long input,
            int inputLength,
            @Ref long output,
            int outputOffset,
            int outputLength,
            int flush,
            int parameters) {
        return deflate(
                thread,
                handle,
                RawBuffers.view(input, inputLength),
                RawBuffers.view(thread, output, outputOffset, outputLength),
                flush,
                parameters);
    }

    @Native
    static long deflateBufferBuffer(
            GuestThread thread,
            @Ref long self,
            long handle,
            long input,
            int inputLength,
            long output,
            int outputLength,
            int flush,
            int parameters) {
        return deflate(
                thread,
                handle,
                RawBuffers.view(input, inputLength),
                RawBuffers.view(output, outputLength),
                flush,
                parameters);
    }

    /** New parameters are reported as taken at once, since the host keeps them until they can apply. */
    private static long deflate(
            GuestThread thread, long handle, ByteBuffer input, ByteBuffer output, int flush, int parameters) {
        Deflater deflater = deflater(thread, handle);
        try (HostCall _ = HostCall.begin(thread)) {
            if (parameters != 0) {
                deflater.setStrategy((parameters >> STRATEGY_SHIFT) & STRATEGY_MASK);
                deflater.setLevel(parameters >> LEVEL_SHIFT);
            }
            if (flush == FINISH) {
                deflater.finish();
            }
            deflater.setInput(input);
            deflater.deflate(output, flush == FINISH ? Deflater.NO_FLUSH : flush);
            return ZipCalls.outcome(input, output, deflater.finished(), false);
        }
    }

    @Native
    static int getAdler(GuestThread thread, long handle) {
        return deflater(thread, handle).getAdler();
    }

    @Native
    static void reset(GuestThread thread, long handle) {
        deflater(thread, handle).reset();
    }

    @Native
    static void end(GuestThread thread, long handle) {
        ZipCalls.streams(thread).end(handle);
    }

    private static Deflater deflater(GuestThread thread, long handle) {
        return ZipCalls.streams(thread).get(handle, Deflater.class);
    }
}
