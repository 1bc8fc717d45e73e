import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import jdk.net.ExtendedSocketOptions;

/** Blocking sockets: options, timeouts, half-closes, datagrams, and being woken by a close or an interrupt. */
public class LoopbackSockets {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOOPBACK, 0);

    static void show(String label, Callable<?> step) {
        try {
            System.out.println(label + ": " + step.call());
        } catch (Exception e) {
            System.out.println(label + ": " + e);
        }
    }

    static Thread blockedIn(Thread.Builder kind, String label, Callable<?> step) throws InterruptedException {
        CountDownLatch started = new CountDownLatch(1);
        Thread thread = kind.start(() -> {
            started.countDown();
            try {
                System.out.println(label + ": " + step.call());
            } catch (Exception e) {
                System.out.println(label + ": woken " + (e instanceof IOException));
            }
        });
        started.await();
        Thread.sleep(50);
        return thread;
    }

    public static void main(String[] args) throws Exception {
        show(
                "names",
                () -> InetAddress.getByName("localhost") + " "
                        + InetAddress.getByName("127.0.0.1").getHostName());
        show("interface", () -> {
            NetworkInterface lo = NetworkInterface.getByInetAddress(LOOPBACK);
            return List.of(
                    lo,
                    lo.isUp(),
                    lo.isLoopback(),
                    lo.getMTU(),
                    lo.getInterfaceAddresses(),
                    lo.equals(NetworkInterface.getByIndex(lo.getIndex())));
        });
        streams();
        for (Thread.Builder kind : List.of(Thread.ofPlatform(), Thread.ofVirtual())) {
            waking(kind);
        }
        datagrams();
        unixDomain();
    }

    static void streams() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 5, LOOPBACK);
                Socket client = new Socket();
                Socket deaf = new Socket()) {
            show("taken", () -> new ServerSocket(server.getLocalPort(), 5, LOOPBACK));
            deaf.bind(ANY_PORT);
            show("refused", () -> new Socket(LOOPBACK, deaf.getLocalPort()));
            server.setSoTimeout(20);
            show("accept timeout", server::accept);
            server.setSoTimeout(0);
            client.setTcpNoDelay(true);
            client.setSoLinger(true, 0);
            client.setOOBInline(true);
            client.setSendBufferSize(20_000);
            client.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, 77);
            client.connect(server.getLocalSocketAddress(), 5000);
            show(
                    "options",
                    () -> List.of(
                            client.getTcpNoDelay(),
                            client.getKeepAlive(),
                            client.getSoLinger(),
                            client.getOOBInline(),
                            client.getSendBufferSize(),
                            client.getOption(ExtendedSocketOptions.TCP_KEEPIDLE),
                            server.getReuseAddress(),
                            client.getTrafficClass()));
            try (Socket peer = server.accept()) {
                show("ends", () -> peer.getRemoteSocketAddress().equals(client.getLocalSocketAddress()));
                client.setSoTimeout(20);
                show("read timeout", client.getInputStream()::read);
                client.setSoTimeout(0);
                Thread writer = Thread.ofPlatform().start(() -> {
                    try {
                        peer.getOutputStream().write(new byte[3_000_000]);
                        peer.shutdownOutput();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
                show("bulk", () -> client.getInputStream().transferTo(OutputStream.nullOutputStream()));
                writer.join();
                client.getOutputStream().write(new byte[] {1, 2, 3});
                show(
                        "available",
                        () -> peer.getInputStream().read() + " "
                                + peer.getInputStream().available());
                peer.getInputStream().skipNBytes(2);
                client.close();
                show("reset", peer.getInputStream()::read);
            }
        }
    }

    static void waking(Thread.Builder kind) throws Exception {
        ServerSocket server = new ServerSocket(0, 5, LOOPBACK);
        try (Socket client = new Socket(LOOPBACK, server.getLocalPort());
                Socket peer = server.accept()) {
            Thread reader = blockedIn(kind, "data", client.getInputStream()::read);
            peer.getOutputStream().write(9);
            reader.join();
            reader = blockedIn(kind, "close", client.getInputStream()::read);
            client.close();
            reader.join();
        }
        try (SocketChannel channel = SocketChannel.open(server.getLocalSocketAddress());
                Socket _ = server.accept()) {
            Thread reader = blockedIn(kind, "interrupt", () -> channel.read(ByteBuffer.allocate(1)));
            reader.interrupt();
            reader.join();
        }
        Thread acceptor = blockedIn(kind, "accept", server::accept);
        server.close();
        acceptor.join();
        new ServerSocket(server.getLocalPort(), 5, LOOPBACK).close();
    }

    static void datagrams() throws Exception {
        try (DatagramSocket first = new DatagramSocket(ANY_PORT);
                DatagramChannel second = DatagramChannel.open().bind(ANY_PORT)) {
            DatagramPacket packet = new DatagramPacket(new byte[4], 4);
            for (int length : new int[] {2, 0, 9}) {
                second.send(ByteBuffer.allocate(length), first.getLocalSocketAddress());
                packet.setLength(4);
                first.receive(packet);
                System.out.println(
                        packet.getLength() + " " + packet.getSocketAddress().equals(second.getLocalAddress()));
            }
            second.connect(first.getLocalSocketAddress());
            System.out.println(second.write(new ByteBuffer[] {ByteBuffer.allocate(1), ByteBuffer.allocate(2)}));
            first.receive(packet);
            first.send(packet);
            System.out.println(second.read(new ByteBuffer[] {ByteBuffer.allocate(2), ByteBuffer.allocate(5)}));
            SocketAddress before = second.getLocalAddress();
            System.out.println(second.disconnect().getLocalAddress().equals(before) + " "
                    + second.configureBlocking(false).isOpen() + " " + second.receive(ByteBuffer.allocate(1)));
            second.setOption(StandardSocketOptions.IP_MULTICAST_TTL, 0);
            System.out.println(second.getOption(StandardSocketOptions.IP_MULTICAST_TTL) + " "
                    + second.getOption(StandardSocketOptions.IP_MULTICAST_IF));
            first.setSoTimeout(10);
            show("receive timeout", () -> {
                first.receive(packet);
                return null;
            });
        }
    }

    static void unixDomain() throws Exception {
        Path directory = Files.createTempDirectory("unix");
        UnixDomainSocketAddress address = UnixDomainSocketAddress.of(directory.resolve("socket"));
        try (ServerSocketChannel server =
                        ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address);
                SocketChannel client = SocketChannel.open(address);
                SocketChannel peer = server.accept()) {
            show(
                    "taken",
                    () -> ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address));
            show("missing", () -> SocketChannel.open(UnixDomainSocketAddress.of(directory.resolve("none"))));
            client.write(ByteBuffer.allocate(3));
            client.shutdownOutput();
            show(
                    "unix",
                    () -> List.of(
                            peer.read(ByteBuffer.allocate(9)),
                            peer.read(ByteBuffer.allocate(9)),
                            peer.getLocalAddress().equals(address),
                            client.getLocalAddress(),
                            peer.getOption(ExtendedSocketOptions.SO_PEERCRED).user()));
        } finally {
            Files.delete(address.getPath());
            Files.delete(directory);
        }
    }
}
