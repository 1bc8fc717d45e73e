package dev.belljar.vm.natives.net;

import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.io.RawBuffers;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;

/** The layout of {@code struct sockaddr}, in which the library passes the addresses of datagrams. */
@NativesOf("sun/nio/ch/NativeSocketAddress")
final class SocketAddressNatives {
    private static final short AF_INET = 2;
    private static final short AF_INET6 = 10;
    private static final int IPV4_STRUCT_BYTES = 16;
    private static final int IPV6_STRUCT_BYTES = 28;
    private static final int IPV6_ADDRESS_BYTES = 16;
    private static final int FAMILY = 0;
    private static final int PORT = 2;
    private static final int IPV4_ADDRESS = 4;
    private static final int FLOW = 4;
    private static final int IPV6_ADDRESS = 8;
    private static final int SCOPE = 24;

    private SocketAddressNatives() {}

    static InetSocketAddress read(long address) throws UnknownHostException {
        ByteBuffer struct = RawBuffers.view(address, IPV6_STRUCT_BYTES);
        boolean ipv4 = Memory.getShort(address + FAMILY) == AF_INET;
        byte[] bytes = new byte[ipv4 ? Integer.BYTES : IPV6_ADDRESS_BYTES];
        struct.get(ipv4 ? IPV4_ADDRESS : IPV6_ADDRESS, bytes);
        return new InetSocketAddress(
                Addresses.toHost(bytes, ipv4 ? 0 : Memory.getInt(address + SCOPE)), struct.getChar(PORT));
    }

    static void write(InetSocketAddress source, long address) {
        ByteBuffer struct = RawBuffers.view(address, IPV6_STRUCT_BYTES).put(0, new byte[IPV6_STRUCT_BYTES]);
        struct.putChar(PORT, (char) source.getPort());
        if (source.getAddress() instanceof Inet6Address ipv6) {
            Memory.putShort(address + FAMILY, AF_INET6);
            Memory.putInt(address + SCOPE, ipv6.getScopeId());
            struct.put(IPV6_ADDRESS, ipv6.getAddress());
        } else {
            Memory.putShort(address + FAMILY, AF_INET);
            struct.put(IPV4_ADDRESS, source.getAddress().getAddress());
        }
    }

    @Native("AFINET")
    static int ipv4Family() {
        return AF_INET;
    }

    @Native("AFINET6")
    static int ipv6Family() {
        return AF_INET6;
    }

    @Native
    static int sizeofSockAddr4() {
        return IPV4_STRUCT_BYTES;
    }

    @Native
    static int sizeofSockAddr6() {
        return IPV6_STRUCT_BYTES;
    }

    @Native
    static int sizeofFamily() {
        return Short.BYTES;
    }

    @Native
    static int offsetFamily() {
        return FAMILY;
    }

    @Native({"offsetSin4Port", "offsetSin6Port"})
    static int offsetPort() {
        return PORT;
    }

    @Native
    static int offsetSin4Addr() {
        return IPV4_ADDRESS;
    }

    @Native
    static int offsetSin6Addr() {
        return IPV6_ADDRESS;
    }

    @Native
    static int offsetSin6ScopeId() {
        return SCOPE;
    }

    @Native
    static int offsetSin6FlowInfo() {
        return FLOW;
    }
}
