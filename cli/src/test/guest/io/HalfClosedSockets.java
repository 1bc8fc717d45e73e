import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** A socket whose output is shut down is a broken pipe, and can still be read. */
public class HalfClosedSockets {
    public static void main(String[] args) throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
                Socket peer = server.accept()) {
            OutputStream out = client.getOutputStream();
            client.shutdownOutput();
            try {
                out.write(1);
            } catch (IOException e) {
                System.out.println(e);
            }
            try {
                client.sendUrgentData(1);
            } catch (IOException e) {
                System.out.println(e);
            }
            peer.getOutputStream().write(2);
            System.out.println(
                    peer.getInputStream().read() + " " + client.getInputStream().read());
        }
    }
}
