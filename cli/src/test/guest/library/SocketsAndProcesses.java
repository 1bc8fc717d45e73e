// Checks direct buffers, loopback sockets to the program's own server, and a child process.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;

public class SocketsAndProcesses {
    public static void main(String[] args) throws Exception {
        ByteBuffer direct = ByteBuffer.allocateDirect(64);
        direct.putInt(0x01020304)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(-2)
                .put(new byte[] {9, 8, 7})
                .putFloat(1.5f)
                .flip();
        int[] ints = new int[3];
        direct.duplicate().order(ByteOrder.BIG_ENDIAN).asIntBuffer().get(ints);
        System.out.println(direct + " " + direct.getInt(0) + " " + direct.getFloat(15) + " "
                + java.util.Arrays.toString(ints) + " " + direct.slice(12, 3).hashCode());
        try {
            direct.getLong(12);
        } catch (IndexOutOfBoundsException e) {
            System.out.println("past the limit");
        }
        try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1"))) {
            Thread echo = Thread.ofPlatform().start(() -> {
                for (int i = 0; i < 2; i++) {
                    try (Socket s = server.accept()) {
                        s.getInputStream().transferTo(s.getOutputStream());
                    } catch (IOException e) {
                        System.out.println(e);
                    }
                }
            });
            try (Socket s = new Socket(server.getInetAddress(), server.getLocalPort())) {
                s.setSoTimeout(20);
                try {
                    s.getInputStream().read();
                } catch (SocketTimeoutException e) {
                    System.out.println("nothing to read yet");
                }
                s.setSoTimeout(0);
                s.getOutputStream().write("ding\ndong\n".getBytes());
                s.shutdownOutput();
                System.out.println(new BufferedReader(new InputStreamReader(s.getInputStream()))
                                .lines()
                                .toList() + " " + s.getInetAddress().getHostAddress());
            }
            try (SocketChannel channel = SocketChannel.open(server.getLocalSocketAddress());
                    Selector selector = Selector.open()) {
                System.out.println("sent " + channel.write(direct));
                channel.shutdownOutput().configureBlocking(false).register(selector, SelectionKey.OP_READ);
                ByteBuffer back = ByteBuffer.allocate(64);
                do {
                    selector.select();
                    selector.selectedKeys().clear();
                } while (channel.read(back) >= 0);
                System.out.println("echoed " + back.flip().remaining() + " " + back.equals(direct.rewind()));
            }
            echo.join();
        }
        Process p = new ProcessBuilder("echo", "from", "a child").start();
        System.out.println(p.inputReader().readLine() + " " + p.waitFor() + " " + p.isAlive() + " "
                + (p.pid() != ProcessHandle.current().pid()));
    }
}
