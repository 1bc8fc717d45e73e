package dev.belljar.benchmarks.guest.programs;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.LongSupplier;

/** Writes and reads a binary format through heap and direct buffers. */
public final class Buffers implements LongSupplier {
    private static final int BYTES = 1 << 20;

    private final List<ByteBuffer> buffers =
            List.of(ByteBuffer.allocate(BYTES), ByteBuffer.allocateDirect(BYTES).order(ByteOrder.LITTLE_ENDIAN));

    @Override
    public long getAsLong() {
        long checksum = 0;
        byte[] name = new byte[12];
        for (ByteBuffer buffer : buffers) {
            buffer.clear();
            for (int i = 0; buffer.remaining() > 40; i++) {
                buffer.putInt(i)
                        .putDouble(i * 0.5)
                        .put((byte) (i % name.length))
                        .put(name, 0, i % name.length);
            }
            buffer.flip();
            while (buffer.hasRemaining()) {
                checksum += buffer.getInt() + (long) buffer.getDouble();
                buffer.get(name, 0, buffer.get());
            }
        }
        return checksum;
    }
}
