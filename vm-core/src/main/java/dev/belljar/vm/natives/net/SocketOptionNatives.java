package dev.belljar.vm.natives.net;

import dev.belljar.vm.gate.net.GuestSocket;
import dev.belljar.vm.gate.net.StreamSocket;
import dev.belljar.vm.gate.net.UnixSocket;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.FileDescriptors;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketOption;
import java.net.StandardSocketOptions;
import java.util.Map;
import jdk.net.ExtendedSocketOptions;

/** Socket options, which the library names by their Linux level and number. */
@NativesOf({"sun/nio/ch/Net", "jdk/net/LinuxSocketOptions"})
final class SocketOptionNatives {
    private static final int IP = 0;
    private static final int SOCKET = 1;
    private static final int TCP = 6;
    private static final int IPV6 = 41;
    private static final Name URGENT_INLINE = new Name(SOCKET, 10);

    private static final Map<Name, SocketOption<Boolean>> SWITCHES = Map.of(
            new Name(SOCKET, 2), StandardSocketOptions.SO_REUSEADDR,
            new Name(SOCKET, 6), StandardSocketOptions.SO_BROADCAST,
            new Name(SOCKET, 9), StandardSocketOptions.SO_KEEPALIVE,
            new Name(SOCKET, 15), StandardSocketOptions.SO_REUSEPORT,
            new Name(TCP, 1), StandardSocketOptions.TCP_NODELAY,
            new Name(IP, 34), StandardSocketOptions.IP_MULTICAST_LOOP,
            new Name(IPV6, 19), StandardSocketOptions.IP_MULTICAST_LOOP);

    private static final Map<Name, SocketOption<Integer>> QUANTITIES = Map.of(
            new Name(SOCKET, 7), StandardSocketOptions.SO_SNDBUF,
            new Name(SOCKET, 8), StandardSocketOptions.SO_RCVBUF,
            new Name(SOCKET, 13), StandardSocketOptions.SO_LINGER,
            new Name(IP, 1), StandardSocketOptions.IP_TOS,
            new Name(IPV6, 67), StandardSocketOptions.IP_TOS,
            new Name(IP, 33), StandardSocketOptions.IP_MULTICAST_TTL,
            new Name(IPV6, 18), StandardSocketOptions.IP_MULTICAST_TTL);

    private record Name(int level, int number) {}

    private SocketOptionNatives() {}

    @Native
    static int getIntOption0(GuestThread thread, @Ref long descriptor, boolean mayConvert, int level, int number)
            throws IOException {
        GuestSocket socket = FileDescriptors.get(thread, descriptor, GuestSocket.class);
        Name name = new Name(level, number);
        if (name.equals(URGENT_INLINE) && socket instanceof StreamSocket stream) {
            return stream.urgentData().getOOBInline() ? 1 : 0;
        }
        SocketOption<Boolean> toggle = SWITCHES.get(name);
        if (toggle != null) {
            return socket.option(toggle, false) ? 1 : 0;
        }
        return socket.option(quantity(name), 0);
    }

    @Native
    static void setIntOption0(
            GuestThread thread,
            @Ref long descriptor,
            boolean mayConvert,
            int level,
            int number,
            int value,
            boolean ipv6)
            throws IOException {
        GuestSocket socket = FileDescriptors.get(thread, descriptor, GuestSocket.class);
        Name name = new Name(level, number);
        SocketOption<Boolean> toggle = SWITCHES.get(name);
        if (name.equals(URGENT_INLINE) && socket instanceof StreamSocket stream) {
            stream.urgentData().setOOBInline(value != 0);
        } else if (toggle != null) {
            socket.setOption(toggle, value != 0);
        } else {
            socket.setOption(quantity(name), value);
        }
    }

    private static SocketOption<Integer> quantity(Name name) throws SocketException {
        SocketOption<Integer> option = QUANTITIES.get(name);
        if (option == null) {
            throw new SocketException("Protocol not available");
        }
        return option;
    }

    @Native
    static void setTcpKeepAliveProbes0(GuestThread thread, int number, int count) throws IOException {
        socket(thread, number).setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, count);
    }

    @Native
    static int getTcpKeepAliveProbes0(GuestThread thread, int number) throws IOException {
        return socket(thread, number).option(ExtendedSocketOptions.TCP_KEEPCOUNT, 0);
    }

    @Native
    static void setTcpKeepAliveTime0(GuestThread thread, int number, int seconds) throws IOException {
        socket(thread, number).setOption(ExtendedSocketOptions.TCP_KEEPIDLE, seconds);
    }

    @Native
    static int getTcpKeepAliveTime0(GuestThread thread, int number) throws IOException {
        return socket(thread, number).option(ExtendedSocketOptions.TCP_KEEPIDLE, 0);
    }

    @Native
    static void setTcpKeepAliveIntvl0(GuestThread thread, int number, int seconds) throws IOException {
        socket(thread, number).setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, seconds);
    }

    @Native
    static int getTcpKeepAliveIntvl0(GuestThread thread, int number) throws IOException {
        return socket(thread, number).option(ExtendedSocketOptions.TCP_KEEPINTERVAL, 0);
    }

    @Native
    static void setIpDontFragment0(GuestThread thread, int number, boolean on, boolean ipv6) throws IOException {
        socket(thread, number).setOption(ExtendedSocketOptions.IP_DONTFRAGMENT, on);
    }

    @Native
    static boolean getIpDontFragment0(GuestThread thread, int number, boolean ipv6) throws IOException {
        return socket(thread, number).option(ExtendedSocketOptions.IP_DONTFRAGMENT, false);
    }

    @Native
    static void setQuickAck0(GuestThread thread, int number, boolean on) throws IOException {
        socket(thread, number).setOption(ExtendedSocketOptions.TCP_QUICKACK, on);
    }

    @Native
    static boolean getQuickAck0(GuestThread thread, int number) throws IOException {
        return socket(thread, number).option(ExtendedSocketOptions.TCP_QUICKACK, false);
    }

    @Native
    static int getIncomingNapiId0(GuestThread thread, int number) throws IOException {
        return socket(thread, number).option(ExtendedSocketOptions.SO_INCOMING_NAPI_ID, 0);
    }

    @Native
    static long getSoPeerCred0(GuestThread thread, int number) throws IOException {
        return thread.vm().gate().descriptors().get(number, UnixSocket.class).peerCredentials();
    }

    private static GuestSocket socket(GuestThread thread, int number) throws IOException {
        return thread.vm().gate().descriptors().get(number, GuestSocket.class);
    }
}
