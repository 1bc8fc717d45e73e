package dev.belljar.vm.natives.net;

import dev.belljar.vm.gate.net.GuestSocket;
import dev.belljar.vm.gate.net.HostNetwork;
import dev.belljar.vm.gate.net.InetSocket;
import dev.belljar.vm.gate.net.ListeningSocket;
import dev.belljar.vm.gate.net.PacketSocket;
import dev.belljar.vm.gate.net.StreamSocket;
import dev.belljar.vm.gate.net.UnixSocket;
import dev.belljar.vm.gate.poll.Pollable;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.FileDescriptors;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.net.StandardProtocolFamily;

/** The life of a socket: opening, binding, connecting, accepting and waiting. */
@NativesOf({"sun/nio/ch/Net", "sun/nio/ch/UnixAsynchronousSocketChannelImpl"})
final class SocketNatives {
    static final int ACCEPTED = 1;

    private static final int SHUT_RD = 0;
    private static final int SHUT_WR = 1;

    private SocketNatives() {}

    /** The library asks for address reuse exactly when it makes a server socket. */
    @Native
    static int socket0(GuestThread thread, boolean ipv6, boolean stream, boolean reuse, boolean fastLoopback)
            throws IOException {
        ProtocolFamily family = ipv6 ? StandardProtocolFamily.INET6 : StandardProtocolFamily.INET;
        try (HostCall host = HostCall.begin(thread)) {
            HostNetwork network = host.gate().network();
            return host.descriptors()
                    .add(
                            !stream
                                    ? network.openDatagram(family)
                                    : reuse ? network.openListener(family) : network.openStream(family));
        }
    }

    @Native
    static void bind0(
            GuestThread thread, @Ref long descriptor, boolean ipv6, boolean exclusive, @Ref long address, int port)
            throws IOException {
        InetSocket<?> socket = inetSocketOf(thread, descriptor);
        InetSocketAddress local = new InetSocketAddress(Addresses.toHost(thread, address), port);
        try (HostCall _ = HostCall.begin(thread)) {
            socket.bind(local);
        }
    }

    /** A TCP server has listened since it was bound. */
    @Native
    static void listen(GuestThread thread, @Ref long descriptor, int backlog) throws IOException {
        if (socketOf(thread, descriptor) instanceof UnixSocket socket) {
            try (HostCall _ = HostCall.begin(thread)) {
                socket.listen(backlog);
            }
        }
    }

    @Native
    static int connect0(GuestThread thread, boolean ipv6, @Ref long descriptor, @Ref long address, int port)
            throws IOException {
        int number = FileDescriptors.number(thread, descriptor);
        InetSocketAddress remote = new InetSocketAddress(Addresses.toHost(thread, address), port);
        try (HostCall host = HostCall.begin(thread)) {
            if (host.descriptors().get(number) instanceof PacketSocket socket) {
                socket.connect(remote);
                return StreamSocket.CONNECTED;
            }
            return host.descriptors().get(number, StreamSocket.class).connect(remote);
        }
    }

    @Native
    static boolean pollConnect(GuestThread thread, @Ref long descriptor, long timeoutMillis) throws IOException {
        GuestSocket socket = socketOf(thread, descriptor);
        try (HostCall _ = HostCall.begin(thread)) {
            return socket.finishConnect(timeoutMillis);
        }
    }

    @Native
    static void checkConnect(GuestThread thread, int number) throws IOException {
        try (HostCall host = HostCall.begin(thread)) {
            host.descriptors().get(number, GuestSocket.class).finishConnect(0);
        }
    }

    @Native
    static int accept(GuestThread thread, @Ref long descriptor, @Ref long acceptedDescriptor, @Ref long remoteHolder)
            throws IOException {
        ListeningSocket listener = FileDescriptors.get(thread, descriptor, ListeningSocket.class);
        StreamSocket accepted;
        try (HostCall _ = HostCall.begin(thread)) {
            accepted = listener.accept();
        }
        if (accepted == null) {
            return listener.stalledStatus();
        }
        FileDescriptors.setNumber(
                thread, acceptedDescriptor, thread.vm().gate().descriptors().add(accepted));
        GuestArrays.setReference(thread, remoteHolder, 0, Addresses.toGuest(thread, accepted.remoteAddress()));
        return ACCEPTED;
    }

    @Native
    static void shutdown(GuestThread thread, @Ref long descriptor, int how) throws IOException {
        GuestSocket socket = socketOf(thread, descriptor);
        try (HostCall _ = HostCall.begin(thread)) {
            socket.shutDown(how != SHUT_WR, how != SHUT_RD);
        }
    }

    @Native
    static int poll(GuestThread thread, @Ref long descriptor, int events, long timeoutMillis) throws IOException {
        Pollable pollable = FileDescriptors.get(thread, descriptor, Pollable.class);
        try (HostCall _ = HostCall.begin(thread)) {
            return pollable.poll(events, timeoutMillis) ? events : 0;
        }
    }

    @Native
    static int available(GuestThread thread, @Ref long descriptor) throws IOException {
        GuestSocket socket = socketOf(thread, descriptor);
        try (HostCall _ = HostCall.begin(thread)) {
            return socket.available();
        }
    }

    @Native
    static int sendOOB(GuestThread thread, @Ref long descriptor, byte value) throws IOException {
        StreamSocket socket = FileDescriptors.get(thread, descriptor, StreamSocket.class);
        try (HostCall _ = HostCall.begin(thread)) {
            socket.sendUrgent(value);
            return 1;
        }
    }

    @Native
    static int localPort(GuestThread thread, @Ref long descriptor) throws IOException {
        return inetSocketOf(thread, descriptor).localAddress().getPort();
    }

    @Native
    static @Ref long localInetAddress(GuestThread thread, @Ref long descriptor) throws IOException {
        return Addresses.toGuest(
                thread, inetSocketOf(thread, descriptor).localAddress().getAddress());
    }

    @Native
    static int remotePort(GuestThread thread, @Ref long descriptor) throws IOException {
        return FileDescriptors.get(thread, descriptor, StreamSocket.class)
                .remoteAddress()
                .getPort();
    }

    @Native
    static @Ref long remoteInetAddress(GuestThread thread, @Ref long descriptor) throws IOException {
        return Addresses.toGuest(
                thread,
                FileDescriptors.get(thread, descriptor, StreamSocket.class)
                        .remoteAddress()
                        .getAddress());
    }

    private static InetSocket<?> inetSocketOf(GuestThread thread, @Ref long descriptor) throws IOException {
        return FileDescriptors.get(thread, descriptor, InetSocket.class);
    }

    private static GuestSocket socketOf(GuestThread thread, @Ref long descriptor) throws IOException {
        return FileDescriptors.get(thread, descriptor, GuestSocket.class);
    }
}
