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
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A UDP socket. */
public final class PacketSocket extends InetSocket<DatagramChannel> {
    private static final int MAX_PACKET_BYTES = 64 * 1024;

    /** Whether the guest was allowed to listen; if not, it hears only those to whom it may send. */
    private volatile boolean listens;

    PacketSocket(HostNetwork network, ProtocolFamily family, DatagramChannel channel) throws IOException {
        super(network, family, channel);
    }

    @Override
    public void bind(InetSocketAddress local) throws IOException {
        // Every socket binds the wildcard address and any port before it first sends.
        boolean needsGrant = local.getPort() != 0 || !local.getAddress().isAnyLocalAddress();
        if (needsGrant) {
            network.checkListen(local);
        }
        channel.bind(bindable(local));
        listens = needsGrant;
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
        if (listens || network.isUnrestricted()) {
            return receiveFromAnyone(target);
        }
        // The target is the guest's memory, which a packet must not reach before its sender is known.
        ByteBuffer packet = ByteBuffer.allocate(Math.min(target.remaining(), MAX_PACKET_BYTES));
        InetSocketAddress sender;
        do {
            sender = receiveFromAnyone(packet.clear());
        } while (sender != null && !network.mayTalkTo(sender));
        target.put(packet.flip());
        return sender;
    }

    private @Nullable InetSocketAddress receiveFromAnyone(ByteBuffer target) throws IOException {
        do {
            if (channel.receive(target) instanceof InetSocketAddress sender) {
                return sender;
            }
        } while (stall(READABLE) == 0);
        return null;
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
