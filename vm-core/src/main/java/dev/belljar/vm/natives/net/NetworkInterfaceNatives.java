package dev.belljar.vm.natives.net;

import dev.belljar.vm.gate.net.HostNetwork;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.List;
import java.util.Optional;

@NativesOf("java/net/NetworkInterface")
final class NetworkInterfaceNatives {
    private static final String INTERFACE = "java/net/NetworkInterface";
    private static final String BINDING = "java/net/InterfaceAddress";

    private NetworkInterfaceNatives() {}

    @Native
    static void init() {}

    @Native
    static @Ref long getAll(GuestThread thread) throws SocketException {
        return Addresses.toGuestArray(
                thread, INTERFACE, network(thread).interfaces(), each -> toGuest(thread, each, 0));
    }

    @Native
    static @Ref long getByName0(GuestThread thread, String name) throws SocketException {
        return toGuest(
                thread, network(thread).findInterface(each -> each.getName().equals(name)));
    }

    @Native
    static @Ref long getByIndex0(GuestThread thread, int index) throws SocketException {
        return toGuest(thread, network(thread).interfaceAt(index));
    }

    @Native
    static @Ref long getByInetAddress0(GuestThread thread, @Ref long address) throws IOException {
        return toGuest(thread, network(thread).interfaceWith(Addresses.toHost(thread, address)));
    }

    @Native
    static boolean boundInetAddress0(GuestThread thread, @Ref long address) throws IOException {
        return network(thread).isLocal(Addresses.toHost(thread, address));
    }

    @Native
    static boolean isUp0(GuestThread thread, String name, int index) throws SocketException {
        return named(thread, name).isUp();
    }

    @Native
    static boolean isLoopback0(GuestThread thread, String name, int index) throws SocketException {
        return named(thread, name).isLoopback();
    }

    @Native
    static boolean supportsMulticast0(GuestThread thread, String name, int index) throws SocketException {
        return named(thread, name).supportsMulticast();
    }

    @Native
    static boolean isP2P0(GuestThread thread, String name, int index) throws SocketException {
        return named(thread, name).isPointToPoint();
    }

    @Native
    static int getMTU0(GuestThread thread, String name, int index) throws SocketException {
        return named(thread, name).getMTU();
    }

    @Native
    static @Ref long getMacAddr0(GuestThread thread, @Ref long address, String name, int index) throws SocketException {
        byte[] hardware = named(thread, name).getHardwareAddress();
        return hardware == null ? 0 : GuestArrays.newBytes(thread, hardware);
    }

    private static NetworkInterface named(GuestThread thread, String name) throws SocketException {
        return network(thread)
                .findInterface(each -> each.getName().equals(name))
                .orElseThrow(() -> new SocketException("No such device"));
    }

    private static @Ref long toGuest(GuestThread thread, Optional<NetworkInterface> found) {
        return found.isPresent() ? toGuest(thread, found.get(), 0) : 0;
    }

    private static @Ref long toGuest(GuestThread thread, NetworkInterface source, @Ref long parent) {
        boolean ipv4Only = NameServiceNatives.prefersIpv4(thread);
        List<InterfaceAddress> bindings = source.getInterfaceAddresses().stream()
                .filter(each -> !ipv4Only || each.getAddress() instanceof Inet4Address)
                .toList();
        @Ref long copy = Calls.construct(thread, INTERFACE, "()V");
        Fields.setReference(thread, copy, "name", GuestStrings.toGuest(thread, source.getName()));
        Fields.setReference(thread, copy, "displayName", GuestStrings.toGuest(thread, source.getDisplayName()));
        Fields.setInt(thread, copy, "index", source.getIndex());
        Fields.setBoolean(thread, copy, "virtual", source.isVirtual());
        Fields.setReference(thread, copy, "parent", parent);
        Fields.setReference(
                thread,
                copy,
                "addrs",
                Addresses.toGuestArray(
                        thread, "java/net/InetAddress", bindings, each -> address(thread, each.getAddress(), copy)));
        Fields.setReference(
                thread,
                copy,
                "bindings",
                Addresses.toGuestArray(thread, BINDING, bindings, each -> binding(thread, each, copy)));
        Fields.setReference(
                thread,
                copy,
                "childs",
                Addresses.toGuestArray(
                        thread, INTERFACE, source.subInterfaces().toList(), each -> toGuest(thread, each, copy)));
        return copy;
    }

    private static @Ref long address(GuestThread thread, InetAddress source, @Ref long owner) {
        @Ref long copy = Addresses.toGuest(thread, source);
        if (source instanceof Inet6Address scoped && scoped.getScopedInterface() != null) {
            Fields.setReference(thread, Fields.getReference(thread, copy, "holder6"), "scope_ifname", owner);
        }
        return copy;
    }

    private static @Ref long binding(GuestThread thread, InterfaceAddress source, @Ref long owner) {
        @Ref long copy = Calls.construct(thread, BINDING, "()V");
        Fields.setReference(thread, copy, "address", address(thread, source.getAddress(), owner));
        if (source.getBroadcast() != null) {
            Fields.setReference(thread, copy, "broadcast", Addresses.toGuest(thread, source.getBroadcast()));
        }
        Fields.set(thread, copy, "maskLength", source.getNetworkPrefixLength());
        return copy;
    }

    private static HostNetwork network(GuestThread thread) {
        return thread.vm().gate().network();
    }
}
