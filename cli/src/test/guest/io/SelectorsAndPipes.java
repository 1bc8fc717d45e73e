import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousServerSocketChannel;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Selectors on platform and virtual threads, pipes and asynchronous channels. */
public class SelectorsAndPipes {
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    public static void main(String[] args) throws Exception {
        selectOnSockets();
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            executor.submit(() -> {
                        selectOnSockets();
                        return null;
                    })
                    .get();
        }
        selectOnPipe();
        asynchronous();
    }

    static int readyOps(Selector selector, SelectionKey key) throws IOException {
        do {
            selector.selectedKeys().clear();
            selector.select();
        } while (!selector.selectedKeys().contains(key));
        return key.readyOps();
    }

    static void selectOnSockets() throws IOException {
        SocketAddress address;
        try (Selector selector = Selector.open();
                ServerSocketChannel server = ServerSocketChannel.open().bind(ANY_PORT);
                SocketChannel client = SocketChannel.open()) {
            address = server.getLocalAddress();
            SelectionKey accepting = server.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
            System.out.println(selector.selectNow() + " " + selector.select(10) + " "
                    + selector.wakeup().select() + " " + server.accept());
            SelectionKey key = client.configureBlocking(false).register(selector, SelectionKey.OP_CONNECT);
            if (!client.connect(address)) {
                readyOps(selector, key);
            }
            System.out.println(client.finishConnect() + " " + readyOps(selector, accepting));
            try (SocketChannel peer = server.accept()) {
                System.out.println(readyOps(selector, key.interestOps(SelectionKey.OP_READ | SelectionKey.OP_WRITE))
                        + " " + client.read(ByteBuffer.allocate(1)));
                peer.write(ByteBuffer.allocate(5));
                System.out.println(readyOps(selector, key.interestOps(SelectionKey.OP_READ)) + " "
                        + client.read(ByteBuffer.allocate(9)));
            }
            System.out.println(readyOps(selector, key) + " " + client.read(ByteBuffer.allocate(1)));
            server.close();
            selector.selectNow();
            ServerSocketChannel.open().bind(address).close();
            Thread.currentThread().interrupt();
            key.cancel();
            System.out.println(selector.select() + " " + Thread.interrupted());
        }
    }

    static void selectOnPipe() throws IOException {
        Pipe pipe = Pipe.open();
        try (Selector selector = Selector.open()) {
            SelectionKey key = pipe.source().configureBlocking(false).register(selector, SelectionKey.OP_READ);
            pipe.sink().configureBlocking(false);
            int written = pipe.sink().write(ByteBuffer.allocate(1 << 21));
            System.out.println(pipe.sink().write(ByteBuffer.allocate(1)) + " " + readyOps(selector, key) + " "
                    + (pipe.source().read(ByteBuffer.allocate(1 << 21)) == written));
        }
        pipe.source().close();
        try (Pipe.SinkChannel sink = pipe.sink()) {
            sink.write(ByteBuffer.allocate(1));
        } catch (IOException e) {
            System.out.println(e);
        }
    }

    static void asynchronous() throws Exception {
        try (AsynchronousServerSocketChannel server =
                        AsynchronousServerSocketChannel.open().bind(ANY_PORT);
                AsynchronousSocketChannel client = AsynchronousSocketChannel.open()) {
            Future<AsynchronousSocketChannel> accepted = server.accept();
            client.connect(server.getLocalAddress()).get();
            try (AsynchronousSocketChannel peer = accepted.get()) {
                for (int round = 1; round <= 3; round++) {
                    Future<Integer> read = client.read(ByteBuffer.allocate(9));
                    System.out.println(peer.write(ByteBuffer.allocate(round)).get() + " " + read.get());
                }
            }
            System.out.println(client.read(ByteBuffer.allocate(1)).get());
        }
    }
}
