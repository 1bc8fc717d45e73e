package dev.belljar.vm.gate.net;

import dev.belljar.vm.gate.poll.Pollable;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.net.SocketException;
import java.net.SocketOption;
import java.net.StandardProtocolFamily;
import java.nio.channels.Channels;
import java.nio.channels.NetworkChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What every kind of socket has: a local address and options. */
public abstract class GuestSocket extends Pollable {
    /** Options that mean nothing to this kind of host channel, but which the guest may set and read back. */
    private final Map<SocketOption<?>, Object> idleOptions = new ConcurrentHashMap<>();

    final HostNetwork network;
    final ProtocolFamily family;

    GuestSocket(HostNetwork network, ProtocolFamily family) {
        super(network.readiness());
        this.family = family;
        this.network = network;
    }

    final NetworkChannel networkChannel() {
        return (NetworkChannel) channel();
    }

    public abstract void bind(InetSocketAddress local) throws IOException;

    final InetSocketAddress bindable(InetSocketAddress local) throws SocketException {
        return usable(local, "IPv6 protocol family unavailable");
    }

    final InetSocketAddress reachable(InetSocketAddress remote) throws SocketException {
        return usable(remote, "Protocol family unavailable");
    }

    // The host would answer an IPv6 address on an IPv4 socket with an unchecked exception.
    private InetSocketAddress usable(InetSocketAddress address, String refusal) throws SocketException {
        if (family == StandardProtocolFamily.INET && address.getAddress() instanceof Inet6Address) {
            throw new SocketException(refusal);
        }
        return address;
    }

    /** The wildcard address and port 0 if it is not bound. */
    public final InetSocketAddress localAddress() throws IOException {
        return networkChannel().getLocalAddress() instanceof InetSocketAddress local ? local : new InetSocketAddress(0);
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
