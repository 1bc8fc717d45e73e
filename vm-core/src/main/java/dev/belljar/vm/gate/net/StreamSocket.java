package dev.belljar.vm.gate.net;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.net.Socket;
import java.net.SocketException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SocketChannel;

/** One end of a connection. */
public final class StreamSocket extends InetSocket<SocketChannel> {
    /** What {@link #connect} returns for success. */
    public static final int CONNECTED = 1;

    StreamSocket(HostNetwork network, ProtocolFamily family, SocketChannel channel) throws IOException {
        super(network, family, channel);
    }

    @Override
    public void bind(InetSocketAddress local) throws IOException {
        // Choosing the address to connect from takes nothing, unless it takes a particular port.
        if (local.getPort() != 0) {
            network.checkListen(local);
        }
        channel.bind(bindable(local));
    }

    /** Returns {@link #CONNECTED}, or a negative status while the connection is still being made. */
    public int connect(InetSocketAddress remote) throws IOException {
        network.checkConnect(remote);
        if (channel.connect(reachable(remote))) {
            return CONNECTED;
        }
        int status;
        do {
            status = stall(WRITABLE);
        } while (status == 0 && !channel.finishConnect());
        return status == 0 ? CONNECTED : status;
    }

    public InetSocketAddress remoteAddress() throws IOException {
        if (channel.getRemoteAddress() instanceof InetSocketAddress remote) {
            return remote;
        }
        throw new SocketException("Transport endpoint is not connected");
    }

    public void sendUrgent(byte value) throws IOException {
        try {
            urgentData().sendUrgentData(value);
        } catch (ClosedChannelException closed) {
            throw explain(closed);
        }
    }

    /** The host offers urgent data only through this view of a TCP socket. */
    public Socket urgentData() {
        return channel.socket();
    }
}
