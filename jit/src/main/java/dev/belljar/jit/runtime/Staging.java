package dev.belljar.jit.runtime;

import dev.belljar.vm.heap.Memory;
import java.lang.reflect.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The host arrays that a staged loop writes its results to, a chunk at a time. */
public final class Staging {
    /** Fewer elements do not repay the copy. */
    public static final int MIN_LENGTH = 192;

    public static final int CHUNK_BYTES = 16 << 10;

    private static final String KINDS = "BCSIFJD";
    private static final List<Class<?>> ELEMENT_TYPES =
            List.of(byte.class, char.class, short.class, int.class, float.class, long.class, double.class);
    private static final ThreadLocal<@Nullable Object[]> BUFFERS =
            ThreadLocal.withInitial(() -> new Object[KINDS.length()]);

    private Staging() {}

    public static Object buffer(char kind) {
        @Nullable Object[] buffers = BUFFERS.get();
        int index = KINDS.indexOf(kind);
        Object buffer = buffers[index];
        if (buffer == null) {
            buffer = Array.newInstance(ELEMENT_TYPES.get(index), CHUNK_BYTES >> Memory.sizeShift(kind));
            buffers[index] = buffer;
        }
        return buffer;
    }

    /** The offset of the first element in a buffer. */
    public static long startOf(char kind) {
        return Memory.UNSAFE.arrayBaseOffset(
                ELEMENT_TYPES.get(KINDS.indexOf(kind)).arrayType());
    }

    /** Shortens a chunk so that a load from the source never needs a result that is still in the buffer. */
    public static int safeLength(int length, long target, long source, int shift) {
        return target > source ? (int) Math.min(length, (target - source) >> shift) : length;
    }

    /** Copies the start of the buffer to the target, and returns the address after the copy. */
    public static long flush(Object buffer, long start, long target, int length, int shift) {
        long bytes = (long) length << shift;
        Memory.UNSAFE.copyMemory(buffer, start, null, target, bytes);
        return target + bytes;
    }
}
