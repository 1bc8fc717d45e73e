package dev.belljar.vm.image;

import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.natives.binding.Ref;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** A cursor that reads what {@link ImageOutput} wrote. */
final class ImageInput {
    private static final int WINDOW_BYTES = 512;

    private final ImageFile file;
    private final long heapBase;
    private final byte[] window = new byte[WINDOW_BYTES];
    private int windowStart;
    private int windowEnd;
    private int next;

    ImageInput(ImageFile file, long heapBase, int position) {
        this.file = file;
        this.heapBase = heapBase;
        this.next = position;
    }

    /** Another cursor on the same image. Any thread may ask for one. */
    ImageInput at(int position) {
        return new ImageInput(file, heapBase, position);
    }

    int getInt() {
        if (next + Integer.BYTES > windowEnd) {
            windowStart = next;
            windowEnd = next + file.readSome(next, window);
        }
        int at = next - windowStart;
        next += Integer.BYTES;
        return (window[at] & 0xFF)
                | (window[at + 1] & 0xFF) << 8
                | (window[at + 2] & 0xFF) << 16
                | window[at + 3] << 24;
    }

    boolean getBoolean() {
        return getInt() != 0;
    }

    @Ref
    long getReference() {
        return decode(getInt());
    }

    @Ref
    long decode(int encoded) {
        return encoded == 0 ? 0 : heapBase + encoded - 1;
    }

    byte[] getBytes() {
        return getBytes(getInt());
    }

    private byte[] getBytes(int count) {
        byte[] bytes = new byte[count];
        fill(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, count);
        return bytes;
    }

    int[] getInts() {
        int[] values = new int[getInt()];
        fill(values, Unsafe.ARRAY_INT_BASE_OFFSET, values.length * Integer.BYTES);
        return values;
    }

    long[] getLongs() {
        long[] values = new long[getInt()];
        fill(values, Unsafe.ARRAY_LONG_BASE_OFFSET, values.length * Long.BYTES);
        return values;
    }

    /** Returns how many elements of the array it has filled. */
    int getLongs(long[] target) {
        int count = getInt();
        fill(target, Unsafe.ARRAY_LONG_BASE_OFFSET, Objects.checkIndex(count, target.length + 1) * Long.BYTES);
        return count;
    }

    private void fill(Object array, long offset, int bytes) {
        if (next + bytes <= windowEnd) {
            Memory.UNSAFE.copyMemory(window, Unsafe.ARRAY_BYTE_BASE_OFFSET + next - windowStart, array, offset, bytes);
        } else {
            file.read(next, array, offset, bytes);
        }
        next += bytes;
    }

    String getString() {
        return Objects.requireNonNull(getStringOrNull());
    }

    @Nullable
    String getStringOrNull() {
        int length = getInt();
        return length < 0 ? null : new String(getBytes(length), StandardCharsets.UTF_8);
    }
}
