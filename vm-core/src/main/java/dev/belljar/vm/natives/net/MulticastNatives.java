package dev.belljar.vm.natives.net;

import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.StandardSocketOptions;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.MembershipKey;

/** For IPv4 the library names an interface by an address, for IPv6 by its index; 0 stands for none. */
@NativesOf("sun/nio/ch/Net")
final class MulticastNatives {
    private MulticastNatives() {}

    @Native
    static int joinOrDrop4(GuestThread thread, boolean join, @Ref long descriptor, int group, int through, int source)
            throws IOException {
        return keepIf(
                join,
                DatagramNatives.socketOf(thread, descriptor)
                        .join(
                                Addresses.toHost(group),
                                interfaceWith(thread, through),
                                source == 0 ? null : Addresses.toHost(source)));
    }

    @Native
    static int joinOrDrop6(
            GuestThread thread, boolean join, @Ref long descriptor, @Ref long group, int through, @Ref long source)
            throws IOException {
        return keepIf(
                join,
                DatagramNatives.socketOf(thread, descriptor)
                        .join(address(group), interfaceAt(thread, through), source == 0 ? null : address(source)));
    }

    private static int keepIf(boolean keep, MembershipKey membership) {
        if (!keep) {
            membership.drop();
        }
        return 0;
    }

    @Native
    static int blockOrUnblock4(
            GuestThread thread, boolean block, @Ref long descriptor, int group, int through, int source)
            throws IOException {
        return setBlocked(
                block,
                DatagramNatives.socketOf(thread, descriptor)
                        .join(Addresses.toHost(group), interfaceWith(thread, through), null),
                Addresses.toHost(source));
    }

    @Native
    static int blockOrUnblock6(
            GuestThread thread, boolean block, @Ref long descriptor, @Ref long group, int through, @Ref long source)
            throws IOException {
        return setBlocked(
                block,
                DatagramNatives.socketOf(thread, descriptor).join(address(group), interfaceAt(thread, through), null),
                address(source));
    }

    private static int setBlocked(boolean block, MembershipKey membership, InetAddress source) throws IOException {
        if (block) {
            membership.block(source);
        } else {
            membership.unblock(source);
        }
        return 0;
    }

    @Native
    static void setInterface4(GuestThread thread, @Ref long descriptor, int address) throws IOException {
        DatagramNatives.socketOf(thread, descriptor)
                .setOption(StandardSocketOptions.IP_MULTICAST_IF, interfaceWith(thread, address));
    }

    @Native
    static void setInterface6(GuestThread thread, @Ref long descriptor, int index) throws IOException {
        DatagramNatives.socketOf(thread, descriptor)
                .setOption(StandardSocketOptions.IP_MULTICAST_IF, interfaceAt(thread, index));
    }

    @Native
    static int getInterface4(GuestThread thread, @Ref long descriptor) throws IOException {
        return DatagramNatives.socketOf(thread, descriptor).multicastInterface().stream()
                .flatMap(NetworkInterface::inetAddresses)
                .filter(Inet4Address.class::isInstance)
                .mapToInt(address -> ByteBuffer.wrap(address.getAddress()).getInt())
                .findFirst()
                .orElse(0);
    }

    @Native
    static int getInterface6(GuestThread thread, @Ref long descriptor) throws IOException {
        return DatagramNatives.socketOf(thread, descriptor)
                .multicastInterface()
                .map(NetworkInterface::getIndex)
                .orElse(0);
    }

    private static InetAddress address(@Ref long bytes) throws UnknownHostException {
        return Addresses.toHost(GuestArrays.toHostBytes(bytes), 0);
    }

    private static NetworkInterface interfaceWith(GuestThread thread, int address) throws IOException {
        return thread.vm()
                .gate()
                .network()
                .interfaceWith(Addresses.toHost(address))
                .orElseThrow(() -> new SocketException("No such device"));
    }

    private static NetworkInterface interfaceAt(GuestThread thread, int index) throws IOException {
        return thread.vm().gate().network().interfaceAt(index).orElseThrow(() -> new SocketException("No such device"));
    }
}
