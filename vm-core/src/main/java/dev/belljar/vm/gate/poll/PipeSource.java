package dev.belljar.vm.gate.poll;

import java.io.IOException;
import java.nio.channels.Pipe;
import java.nio.channels.SelectableChannel;

/** The reading end of a pipe. */
public class PipeSource extends Pollable {
    private final SelectableChannel source;

    public PipeSource(Pipe pipe, Readiness readiness) throws IOException {
        super(readiness);
        source = pipe.source().configureBlocking(false);
    }

    @Override
    protected final SelectableChannel channel() {
        return source;
    }
}
