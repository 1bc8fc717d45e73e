package dev.belljar.vm.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belljar.vm.gate.descriptor.Descriptor;
import dev.belljar.vm.gate.net.ListeningSocket;
import dev.belljar.vm.gate.net.PacketSocket;
import dev.belljar.vm.gate.net.StreamSocket;
import dev.belljar.vm.gate.policy.DeniedException;
import dev.belljar.vm.gate.policy.Grants;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.ServerSocketChannel;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class SocketGrantsTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private static <T extends Descriptor> T kept(HostGate gate, T descriptor) throws IOException {
        gate.descriptors().add(descriptor);
        return descriptor;
    }

    private static StreamSocket stream(HostGate gate) throws IOException {
        return kept(gate, gate.network().openStream(StandardProtocolFamily.INET));
    }

    private static HostGate allowing(String endpoint) {
        return HostGate.builder(Grants.builder().allowNet(endpoint).build()).build();
    }

    @Test
    void onlyTheGrantedPortCanBeReached() throws IOException {
        try (ServerSocketChannel granted = ServerSocketChannel.open().bind(ANY_PORT);
                ServerSocketChannel other = ServerSocketChannel.open().bind(ANY_PORT);
                HostGate gate = allowing("localhost:" + granted.socket().getLocalPort())) {
            assertThat(stream(gate).connect((InetSocketAddress) granted.getLocalAddress()))
                    .isEqualTo(StreamSocket.CONNECTED);
            assertThatThrownBy(() -> stream(gate).connect((InetSocketAddress) other.getLocalAddress()))
                    .hasMessageEndingWith(
                            "--allow-net=127.0.0.1:" + other.socket().getLocalPort());
            other.configureBlocking(false);
            assertThat(other.accept()).isNull();
            assertThatThrownBy(() -> kept(gate, gate.network().openListener(StandardProtocolFamily.INET))
                            .bind(ANY_PORT))
                    .hasMessageEndingWith("--allow-net=127.0.0.1:0");
        }
    }

    @Test
    void aDatagramClientHearsOnlyThoseItMaySendTo() throws IOException {
        try (DatagramChannel granted = DatagramChannel.open().bind(ANY_PORT);
                DatagramChannel other = DatagramChannel.open().bind(ANY_PORT);
                HostGate gate = allowing("127.0.0.1:" + granted.socket().getLocalPort())) {
            PacketSocket socket = kept(gate, gate.network().openDatagram(StandardProtocolFamily.INET));
            assertHearsOnly(granted, socket);
            assertThatThrownBy(() -> socket.send(ByteBuffer.allocate(1), (InetSocketAddress) other.getLocalAddress()))
                    .isInstanceOf(DeniedException.class);
        }
    }

    @Test
    void aFailedBindDoesNotOpenADatagramSocketToAll() throws IOException {
        try (DatagramChannel granted = DatagramChannel.open().bind(ANY_PORT);
                HostGate gate = allowing("127.0.0.1:" + granted.socket().getLocalPort())) {
            PacketSocket socket = kept(gate, gate.network().openDatagram(StandardProtocolFamily.INET));
            assertThatThrownBy(() -> socket.bind((InetSocketAddress) granted.getLocalAddress()))
                    .isInstanceOf(BindException.class);
            assertHearsOnly(granted, socket);
        }
    }

    /** Not even the bytes of a stranger's packet may be left in the buffer. */
    private static void assertHearsOnly(DatagramChannel granted, PacketSocket socket) throws IOException {
        socket.bind(new InetSocketAddress(0));
        InetSocketAddress address = new InetSocketAddress(
                ANY_PORT.getAddress(), socket.localAddress().getPort());
        try (DatagramChannel stranger = DatagramChannel.open().bind(ANY_PORT)) {
            stranger.send(ByteBuffer.wrap(new byte[] {7, 7, 7}), address);
        }
        granted.send(ByteBuffer.wrap(new byte[] {1}), address);
        ByteBuffer target = ByteBuffer.allocate(3);
        assertThat(socket.receive(target)).isEqualTo(granted.getLocalAddress());
        assertThat(target.position()).isEqualTo(1);
        assertThat(target.array()).containsExactly(1, 0, 0);
    }

    @Test
    void shuttingDownEndsABlockedCallAndFreesThePort() throws Exception {
        try (HostGate gate = allowing("localhost");
                ExecutorService executor = Executors.newSingleThreadExecutor()) {
            ListeningSocket listener = kept(gate, gate.network().openListener(StandardProtocolFamily.INET));
            listener.bind(ANY_PORT);
            InetSocketAddress address = listener.localAddress();
            Future<?> accepting = executor.submit(() -> {
                StreamSocket accepted;
                do {
                    accepted = listener.accept();
                } while (accepted == null);
                return accepted;
            });
            assertThatThrownBy(() -> accepting.get(50, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
            gate.shutDown();
            assertThatThrownBy(accepting::get).hasCauseInstanceOf(IOException.class);
            ServerSocketChannel.open().bind(address).close();
        }
    }
}
