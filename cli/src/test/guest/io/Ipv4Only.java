import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.util.Arrays;
import java.util.Collections;

/** A guest can do without IPv6 although its host has it. */
public class Ipv4Only {
    public static void main(String[] args) throws Exception {
        System.setProperty("java.net.preferIPv4Stack", "true");
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName("localhost"));
                Socket client = new Socket(server.getInetAddress(), server.getLocalPort())) {
            System.out.println(client.getLocalAddress() + " " + Arrays.toString(InetAddress.getAllByName("localhost")));
            System.out.println(Collections.list(
                    NetworkInterface.getByInetAddress(server.getInetAddress()).getInetAddresses()));
            new ServerSocket(0, 1, InetAddress.ofLiteral("::1")).close();
        } catch (SocketException e) {
            System.out.println(e);
        }
    }
}
