package dev.belljar.vm.gate.poll;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;

/** Stands in for an eventfd: it is readable from when it is raised until it is drained. */
public final class EventFlag extends PipeSource {
    private final Pipe.SinkChannel sink;

    private EventFlag(Pipe pipe, Readiness readiness) throws IOException {
        super(pipe, readiness);
        sink = pipe.sink();
        sink.configureBlocking(false);
    }

    public static EventFlag open(Readiness readiness) throws IOException {
        return new EventFlag(Pipe.open(), readiness);
    }

    public void raise() throws IOException {
        sink.write(ByteBuffer.allocate(1));
    }

    @Override
    protected void dispose() throws IOException {
        try (sink) {
            super.dispose();
        }
    }
}
