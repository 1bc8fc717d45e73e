package dev.belljar.vm.gate.net;

import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SelectableChannel;

/** A TCP or UDP socket, which keeps one host channel for life. */
public abstract class InetSocket<C extends SelectableChannel & NetworkChannel> extends GuestSocket {
    final ProtocolFamily family;
    final C channel;

    InetSocket(HostNetwork network, ProtocolFamily family, C channel) throws IOException {
        super(network);
        this.family = family;
        this.channel = channel;
        channel.configureBlocking(false);
    }

    @Override
    protected final SelectableChannel channel() {
        return channel;
    }

    public abstract void bind(InetSocketAddress local) throws IOException;

    /** The wildcard address and port 0 if it is not bound. */
    public final InetSocketAddress localAddress() throws IOException {
        return channel.getLocalAddress() instanceof InetSocketAddress local ? local : new InetSocketAddress(0);
    }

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
}
