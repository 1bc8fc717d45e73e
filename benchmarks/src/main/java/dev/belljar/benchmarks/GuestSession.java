package dev.belljar.benchmarks;

import dev.belljar.api.Belljar;
import dev.belljar.api.BelljarBuilder;
import dev.belljar.api.ModuleOption;
import dev.belljar.api.Outcome;
import dev.belljar.api.Program;
import dev.belljar.benchmarks.guest.WorkloadDriver;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.concurrent.CompletableFuture;

/** Runs a workload in a Belljar of its own, talking to the {@link WorkloadDriver} through the guest's standard streams. */
final class GuestSession implements Session {
    private static final int STOP = -1;

    private final Pipe requests = Pipe.open();
    private final Pipe replies = Pipe.open();
    private final DataInputStream fromGuest = new DataInputStream(Channels.newInputStream(replies.source()));
    private final Belljar vm;
    private final CompletableFuture<Outcome> outcome;

    GuestSession(String className, BelljarBuilder builder) throws IOException {
        if (className.startsWith(Suite.JNI.classOf(""))) {
            builder.moduleOption(ModuleOption.ENABLE_NATIVE_ACCESS, "ALL-UNNAMED");
        }
        vm = builder.environment(System.getenv())
                .input(Channels.newInputStream(requests.source()))
                .output(Channels.newOutputStream(replies.sink()))
                .errorOutput(System.err)
                .build(Program.ofClass(WorkloadDriver.class.getName(), className));
        outcome = CompletableFuture.supplyAsync(this::runGuest, task -> new Thread(task, "guest").start());
    }

    /** Closing the pipe wakes a caller that waits for a guest that has died. */
    private Outcome runGuest() {
        try {
            try {
                return vm.run();
            } finally {
                replies.sink().close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public long run(int operations) throws IOException {
        send(operations);
        try {
            if (!fromGuest.readBoolean()) {
                throw new IOException(fromGuest.readUTF());
            }
            return fromGuest.readLong();
        } catch (EOFException e) {
            throw new IOException(
                    switch (outcome.join()) {
                        case Outcome.Exited(int status) -> "the guest exited with status " + status;
                        case Outcome.Returned _ -> "the guest's main method returned";
                        case Outcome.Threw threw -> "the guest threw " + threw.className();
                        case Outcome.Stopped stopped -> "the guest was stopped by " + stopped.limit();
                        case Outcome.Failed failure -> failure.message().split("\n", 2)[0];
                    },
                    e);
        }
    }

    private void send(int request) throws IOException {
        requests.sink().write(ByteBuffer.allocate(Integer.BYTES).putInt(0, request));
    }

    @Override
    public long allocatedBytes() {
        return vm.statistics().allocatedBytes();
    }

    @Override
    public long collectionNanos() {
        return vm.statistics().collectionNanos();
    }

    @Override
    public void close() throws IOException {
        send(STOP);
        outcome.join();
        vm.close();
        requests.sink().close();
        requests.source().close();
        fromGuest.close();
    }
}
