import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;

/** A Unix domain server whose queue is full makes a blocking client wait. */
public class UnixSocketQueues {
    public static void main(String[] args) throws Exception {
        Path directory = Files.createTempDirectory("queues");
        UnixDomainSocketAddress address = UnixDomainSocketAddress.of(directory.resolve("socket"));
        try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            server.setOption(StandardSocketOptions.SO_RCVBUF, 12_000).bind(address, 1);
            System.out.println("buffer " + server.getOption(StandardSocketOptions.SO_RCVBUF));
            int queued = fill(address);
            System.out.println("queued " + queued);

            SocketChannel abandoned = SocketChannel.open(StandardProtocolFamily.UNIX);
            FutureTask<String> first = connectLater(abandoned, address);
            abandoned.close();
            System.out.println(first.get());

            try (SocketChannel patient = SocketChannel.open(StandardProtocolFamily.UNIX)) {
                FutureTask<String> second = connectLater(patient, address);
                for (int i = 0; i < queued; i++) {
                    server.accept().close();
                }
                System.out.println(second.get());
                if (patient.isConnected()) {
                    server.accept().close();
                    System.out.println(patient.read(ByteBuffer.allocate(1)));
                }
            }
        }
        Files.delete(address.getPath());
        Files.delete(directory);
    }

    private static int fill(UnixDomainSocketAddress address) {
        for (int queued = 0; ; queued++) {
            try (SocketChannel client = SocketChannel.open(StandardProtocolFamily.UNIX)) {
                client.configureBlocking(false);
                client.connect(address);
            } catch (IOException full) {
                System.out.println(full);
                return queued;
            }
        }
    }

    private static FutureTask<String> connectLater(SocketChannel client, UnixDomainSocketAddress address)
            throws InterruptedException {
        FutureTask<String> task = new FutureTask<>(() -> {
            try {
                return "connected " + client.connect(address);
            } catch (ClosedChannelException _) {
                return "closed";
            } catch (IOException e) {
                return e.toString();
            }
        });
        Thread.ofPlatform().start(task).join(200);
        return task;
    }
}
