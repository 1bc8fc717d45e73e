package dev.belljar.vm.gate.process;

import dev.belljar.vm.gate.descriptor.Descriptor;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.BooleanSupplier;

/** Copies between two descriptors on a host thread, for a stream that the host cannot hand to a child itself. */
final class StreamPump {
    private static final int BUFFER_BYTES = 8192;

    private StreamPump() {}

    /** Takes over one hold on each descriptor. The thread ends with the input, or once no longer wanted. */
    static Thread start(Descriptor from, Descriptor to, BooleanSupplier wanted) {
        return Thread.ofPlatform().daemon().name("belljar-process-stream").start(() -> {
            try (Closeable _ = from::release;
                    Closeable _ = to::release) {
                ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
                while (wanted.getAsBoolean() && from.read(buffer.clear()) != Descriptor.END) {
                    to.writeFully(buffer.flip());
                }
            } catch (IOException _) {
                // One side has gone, and the other learns of it as from a broken pipe.
            }
        });
    }
}
