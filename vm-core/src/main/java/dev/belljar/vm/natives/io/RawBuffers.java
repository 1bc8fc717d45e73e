package dev.belljar.vm.natives.io;

import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import jdk.internal.misc.Unsafe;

/** Shows guest memory to host APIs as direct buffers, so that nothing is copied. A view must not outlive its native. */
public final class RawBuffers {
    private static final Unsafe UNSAFE = Memory.UNSAFE;
    private static final long ADDRESS = UNSAFE.objectFieldOffset(Buffer.class, "address");
    private static final long CAPACITY = UNSAFE.objectFieldOffset(Buffer.class, "capacity");
    private static final ByteBuffer EMPTY = ByteBuffer.allocateDirect(0);
    private static final int IOVEC_BYTES = 2 * Long.BYTES;

    private RawBuffers() {}

    // A memory segment would do the same, but costs a cold host tens of milliseconds before the first line is printed.
    public static ByteBuffer view(long address, int length) {
        ByteBuffer view = EMPTY.duplicate();
        UNSAFE.putLong(view, ADDRESS, address);
        UNSAFE.putInt(view, CAPACITY, length);
        return view.limit(length);
    }

    /** Part of a guest {@code byte[]}, after a check of the range. */
    public static ByteBuffer view(GuestThread thread, @Ref long bytes, int offset, int length) {
        GuestArrays.checkRange(thread, bytes, offset, length);
        return view(GuestArrays.dataAddress(bytes) + offset, length);
    }

    /** The buffers of an array of {@code struct iovec}. */
    public static ByteBuffer[] vector(long address, int count) {
        ByteBuffer[] buffers = new ByteBuffer[count];
        for (int index = 0; index < count; index++) {
            long entry = address + (long) index * IOVEC_BYTES;
            buffers[index] = view(Memory.getLong(entry), Math.toIntExact(Memory.getLong(entry + Long.BYTES)));
        }
        return buffers;
    }

    public static byte[] cString(long address) {
        int length = 0;
        while (Memory.getByte(address + length) != 0) {
            length++;
        }
        byte[] bytes = new byte[length];
        view(address, length).get(bytes);
        return bytes;
    }

    static long addressOf(ByteBuffer direct) {
        return UNSAFE.getLong(direct, ADDRESS);
    }
}
