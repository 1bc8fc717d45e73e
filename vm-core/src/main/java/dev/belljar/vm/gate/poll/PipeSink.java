package dev.belljar.vm.gate.poll;

import dev.belljar.vm.gate.descriptor.DescriptorTable;
import java.io.IOException;
import java.nio.channels.Pipe;
import java.nio.channels.SelectableChannel;

/** The writing end of a pipe. */
public final class PipeSink extends Pollable {
    private final SelectableChannel sink;

    private PipeSink(Pipe pipe, Readiness readiness) throws IOException {
        super(readiness);
        sink = pipe.sink().configureBlocking(false);
    }

    /** Returns the numbers of a new pipe's reading and writing ends. */
    public static int[] openPipe(DescriptorTable descriptors, Readiness readiness, boolean blocking)
            throws IOException {
        Pipe pipe = Pipe.open();
        Pollable source = new PipeSource(pipe, readiness);
        Pollable sink = new PipeSink(pipe, readiness);
        source.setBlocking(blocking);
        sink.setBlocking(blocking);
        return descriptors.addPair(source, sink);
    }

    @Override
    protected SelectableChannel channel() {
        return sink;
    }
}
