package dev.belljar.vm.image;

import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.VmFault;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** An image while it is being written. References are stored as offsets into the heap. */
final class ImageOutput {
    private static final int MAX_BYTES = 64 << 20;

    private final ByteBuffer buffer = ByteBuffer.allocate(MAX_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final long heapBase;

    ImageOutput(long heapBase) {
        this.heapBase = heapBase;
        buffer.position(ImageFile.CHECKSUM_BYTES + Integer.BYTES);
    }

    /** Makes what is written next the first thing that is read. */
    void markStart() {
        buffer.putInt(ImageFile.CHECKSUM_BYTES, position());
    }

    byte[] finish() {
        CRC32 checksum = new CRC32();
        checksum.update(buffer.array(), ImageFile.CHECKSUM_BYTES, position() - ImageFile.CHECKSUM_BYTES);
        buffer.putInt(0, (int) checksum.getValue());
        return Arrays.copyOf(buffer.array(), position());
    }

    int position() {
        return buffer.position();
    }

    ImageOutput putInt(int value) {
        buffer.putInt(value);
        return this;
    }

    ImageOutput putBoolean(boolean value) {
        return putInt(value ? 1 : 0);
    }

    ImageOutput putReference(@Ref long reference) {
        return putInt(encode(reference));
    }

    /** The first object has the offset 0, so 1 is added to tell it from null. */
    int encode(@Ref long reference) {
        return reference == 0 ? 0 : Math.toIntExact(reference - heapBase + 1);
    }

    ImageOutput putBytes(byte[] bytes) {
        buffer.putInt(bytes.length).put(bytes);
        return this;
    }

    ImageOutput putInts(int[] values) {
        putInt(values.length);
        for (int value : values) {
            putInt(value);
        }
        return this;
    }

    ImageOutput putInts(List<Integer> values) {
        return putInts(values.stream().mapToInt(Integer::intValue).toArray());
    }

    ImageOutput putLongs(long[] values) {
        putInt(values.length);
        for (long value : values) {
            buffer.putLong(value);
        }
        return this;
    }

    ImageOutput putString(@Nullable String text) {
        if (text == null) {
            return putInt(-1);
        }
        if (!StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
            throw new VmFault("A boot image cannot hold a lone surrogate: " + text);
        }
        return putBytes(text.getBytes(StandardCharsets.UTF_8));
    }
}
