package dev.belljar.vm.gate.net;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.MembershipKey;
import java.nio.channels.SelectableChannel;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A UDP socket. */
public final class PacketSocket extends GuestSocket {
    private static final int MAX_PACKET_BYTES = 64 * 1024;

    private final DatagramChannel channel;

    /** Whether the guest was allowed to listen; if not, it hears only those to whom it may send. */
    private volatile boolean open;

    PacketSocket(HostNetwork network, ProtocolFamily family, DatagramChannel channel) throws IOException {
        super(network, family);
        this.channel = channel;
        channel.configureBlocking(false);
    }

    @Override
    protected SelectableChannel channel() {
        return channel;
    }

    @Override
    public void bind(InetSocketAddress local) throws IOException {
        // Every socket binds the wildcard address and any port before it first sends.
        if (local.getPort() != 0 || !local.getAddress().isAnyLocalAddress()) {
            network.checkListen(local);
            open = true;
        }
        channel.bind(bindable(local));
    }

    public void connect(InetSocketAddress remote) throws IOException {
        network.checkConnect(remote);
        channel.disconnect().connect(reachable(remote));
    }

    public void dissolve() throws IOException {
        channel.disconnect();
    }

    /** Returns the sender, or null if there is no packet and the call either may not wait or was woken. */
    public @Nullable InetSocketAddress receive(ByteBuffer target) throws IOException {
        int start = target.position();
        while (true) {
            if (channel.receive(target) instanceof InetSocketAddress sender) {
                if (open || network.mayTalkTo(sender)) {
                    return sender;
                }
                target.position(start);
            } else if (stall(READABLE) != 0) {
                return null;
            }
        }
    }

    public int send(ByteBuffer source, InetSocketAddress remote) throws IOException {
        network.checkConnect(remote);
        boolean empty = !source.hasRemaining();
        int result;
        do {
            result = channel.send(source, reachable(remote));
        } while (result == 0 && !empty && (result = stall(WRITABLE)) == 0);
        return result;
    }

    // The host's read cannot tell an empty packet from none.
    @Override
    public long read(ByteBuffer[] targets) throws IOException {
        ByteBuffer packet = targets.length == 1 ? targets[0] : ByteBuffer.allocate(MAX_PACKET_BYTES);
        if (receive(packet) == null) {
            return stalledStatus();
        }
        if (targets.length == 1) {
            return packet.position();
        }
        packet.flip();
        for (ByteBuffer target : targets) {
            int count = Math.min(target.remaining(), packet.remaining());
            target.put(packet.array(), packet.position(), count);
            packet.position(packet.position() + count);
        }
        return packet.position();
    }

    /** The membership of a group, which is joined if it was not yet. A null source stands for any. */
    public MembershipKey join(InetAddress group, NetworkInterface through, @Nullable InetAddress source)
            throws IOException {
        network.checkListen(new InetSocketAddress(group, localAddress().getPort()));
        return source == null ? channel.join(group, through) : channel.join(group, through, source);
    }

    public Optional<NetworkInterface> multicastInterface() throws IOException {
        return Optional.ofNullable(channel.getOption(StandardSocketOptions.IP_MULTICAST_IF));
    }
}
