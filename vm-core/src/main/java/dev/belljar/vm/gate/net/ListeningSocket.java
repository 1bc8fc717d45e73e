package dev.belljar.vm.gate.net;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** A TCP socket that accepts connections. */
public final class ListeningSocket extends InetSocket<ServerSocketChannel> {
    /** The host listens as it binds, before the guest has named its backlog. The kernel lowers this to its limit. */
    private static final int BACKLOG = Integer.MAX_VALUE;

    ListeningSocket(HostNetwork network, ProtocolFamily family, ServerSocketChannel channel) throws IOException {
        super(network, family, channel);
    }

    @Override
    public void bind(InetSocketAddress local) throws IOException {
        network.checkListen(local);
        channel.bind(bindable(local), BACKLOG);
    }

    /** Null if none is waiting and the call either may not wait or was woken. */
    public @Nullable StreamSocket accept() throws IOException {
        SocketChannel accepted = acceptFrom(channel);
        if (accepted == null) {
            return null;
        }
        network.checkAccepted(accepted);
        return new StreamSocket(network, family, accepted);
    }
}
