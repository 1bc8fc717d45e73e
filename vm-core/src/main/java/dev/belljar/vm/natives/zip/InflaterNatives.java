package dev.belljar.vm.natives.zip;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.natives.io.RawBuffers;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

@NativesOf("java/util/zip/Inflater")
final class InflaterNatives {
    private InflaterNatives() {}

    @Native
    static void initIDs() {}

    @Native
    static long init(GuestThread thread, boolean raw) {
        return ZipCalls.register(thread, new Inflater(raw));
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
            inflater(thread, handle).setDictionary(dictionary);
        } catch (IllegalArgumentException refused) {
            throw Throwables.create(thread, "java/lang/IllegalArgumentException", refused.getMessage());
        }
    }

    @Native
    static long inflateBytesBytes(
            GuestThread thread,
            @Ref long self,
            long handle,
            @Ref long input,
            int inputOffset,
            int inputLength,
            @Ref long output,
            int outputOffset,
            int outputLength)
            throws DataFormatException {
        return inflate(
                thread,
                self,
                handle,
                RawBuffers.view(thread, input, inputOffset, inputLength),
                RawBuffers.view(thread, output, outputOffset, outputLength));
    }

    @Native
    static long inflateBytesBuffer(
            GuestThread thread,
            @Ref long self,
            long handle,
            @Ref long input,
            int inputOffset,
            int inputLength,
            long output,
            int outputLength)
            throws DataFormatException {
        return inflate(
                thread,
                self,
                handle,
                RawBuffers.view(thread, input, inputOffset, inputLength),
                RawBuffers.view(output, outputLength));
    }

    @Native
    static long inflateBufferBytes(
            GuestThread thread,
            @Ref long self,
            long handle,
            long input,
            int inputLength,
            @Ref long output,
            int outputOffset,
            int outputLength)
            throws DataFormatException {
        return inflate(
                thread,
                self,
                handle,
                RawBuffers.view(input, inputLength),
                RawBuffers.view(thread, output, outputOffset, outputLength));
    }

    @Native
    static long inflateBufferBuffer(
            GuestThread thread, @Ref long self, long handle, long input, int inputLength, long output, int outputLength)
            throws DataFormatException {
        return inflate(
                thread, self, handle, RawBuffers.view(input, inputLength), RawBuffers.view(output, outputLength));
    }

    private static long inflate(GuestThread thread, @Ref long self, long handle, ByteBuffer input, ByteBuffer output)
            throws DataFormatException {
        Inflater inflater = inflater(thread, handle);
        try (HostCall _ = HostCall.begin(thread)) {
            inflater.setInput(input);
            inflater.inflate(output);
            return ZipCalls.outcome(input, output, inflater.finished(), inflater.needsDictionary());
        } catch (DataFormatException corrupt) {
            Fields.setInt(thread, self, "inputConsumed", input.position());
            Fields.setInt(thread, self, "outputConsumed", output.position());
            throw corrupt;
        }
    }

    @Native
    static int getAdler(GuestThread thread, long handle) {
        return inflater(thread, handle).getAdler();
    }

    @Native
    static void reset(GuestThread thread, long handle) {
        inflater(thread, handle).reset();
    }

    @Native
    static void end(GuestThread thread, long handle) {
        ZipCalls.streams(thread).end(handle);
    }

    private static Inflater inflater(GuestThread thread, long handle) {
        return ZipCalls.streams(thread).get(handle, Inflater.class);
    }
}
