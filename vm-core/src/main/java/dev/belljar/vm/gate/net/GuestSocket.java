package dev.belljar.vm.gate.net;

import dev.belljar.vm.gate.descriptor.Errno;
import dev.belljar.vm.gate.poll.Pollable;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketOption;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NetworkChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What every kind of socket has: options, and the steps of making and ending a connection. */
public abstract class GuestSocket extends Pollable {
    /** Options that mean nothing to this kind of host channel, but which the guest may set and read back. */
    private final Map<SocketOption<?>, Object> idleOptions = new ConcurrentHashMap<>();

    final HostNetwork network;

    GuestSocket(HostNetwork network) {
        super(network.readiness());
        this.network = network;
    }

    private NetworkChannel networkChannel() {
        return (NetworkChannel) channel();
    }

    public final <T> void setOption(SocketOption<T> option, T value) throws IOException {
        if (networkChannel().supportedOptions().contains(option)) {
            networkChannel().setOption(option, value);
        } else {
            idleOptions.put(option, value);
        }
    }

    public final <T> T option(SocketOption<T> option, T ifUnset) throws IOException {
        T value = networkChannel().supportedOptions().contains(option)
                ? networkChannel().getOption(option)
                : option.type().cast(idleOptions.get(option));
        return value != null ? value : ifUnset;
    }

    @Override
    public final int available() throws IOException {
        return isConnectedStream() ? Channels.newInputStream(connection()).available() : 0;
    }

    @Override
    public final long write(ByteBuffer[] sources) throws IOException {
        try {
            return super.write(sources);
        } catch (ClosedChannelException closed) {
            throw explain(closed);
        }
    }

    /** The host calls a channel closed even if only its output is shut down. */
    final IOException explain(ClosedChannelException closed) {
        return channel().isOpen() ? Errno.EPIPE.exception() : closed;
    }

    public final void shutDown(boolean input, boolean output) throws IOException {
        if (input && isConnectedStream()) {
            connection().shutdownInput();
        }
        if (output && isConnectedStream()) {
            connection().shutdownOutput();
        }
    }

    /** Whether the connection is made by the end of the time. Fails if it was refused. */
    public final boolean finishConnect(long timeoutMillis) throws IOException {
        SocketChannel pending = connection();
        return pending.finishConnect()
                || (timeoutMillis != 0 && poll(WRITABLE, timeoutMillis) && pending.finishConnect());
    }

    private boolean isConnectedStream() {
        return channel() instanceof SocketChannel stream && stream.isConnected();
    }

    final SocketChannel connection() throws SocketException {
        if (channel() instanceof SocketChannel stream) {
            return stream;
        }
        throw new SocketException("Invalid argument");
    }

    final @Nullable SocketChannel acceptFrom(ServerSocketChannel listener) throws IOException {
        SocketChannel accepted;
        do {
            accepted = listener.accept();
        } while (accepted == null && stall(READABLE) == 0);
        return accepted;
    }
}
