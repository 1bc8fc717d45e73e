package dev.belljar.vm.natives.net;

import dev.belljar.vm.gate.net.HostNetwork;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.net.spi.InetAddressResolver.LookupPolicy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

@NativesOf({
    "java/net/InetAddress",
    "java/net/Inet4Address",
    "java/net/Inet6Address",
    "java/net/Inet4AddressImpl",
    "java/net/Inet6AddressImpl"
})
final class NameServiceNatives {
    private NameServiceNatives() {}

    @Native
    static void init() {}

    @Native
    static boolean isIPv4Available() {
        return true;
    }

    @Native
    static boolean isIPv6Supported(GuestThread thread) throws IOException {
        return !prefersIpv4(thread) && thread.vm().gate().network().supportsIpv6();
    }

    static boolean prefersIpv4(GuestThread thread) {
        return Calls.invokeStatic(
                        thread,
                        "java/lang/Boolean",
                        "getBoolean",
                        "(Ljava/lang/String;)Z",
                        GuestStrings.toGuest(thread, "java.net.preferIPv4Stack"))
                != 0;
    }

    @Native
    static String getLocalHostName(GuestThread thread, @Ref long self) throws IOException {
        return thread.vm().gate().network().localName();
    }

    @Native
    static @Ref long lookupAllHostAddr(GuestThread thread, @Ref long self, String name) throws IOException {
        return lookupAllHostAddr(thread, self, name, LookupPolicy.IPV4);
    }

    @Native
    static @Ref long lookupAllHostAddr(GuestThread thread, @Ref long self, String name, int wishes) throws IOException {
        List<InetAddress> found;
        try (HostCall host = HostCall.begin(thread)) {
            found = new ArrayList<>(host.gate().network().lookUp(name));
        }
        found.removeIf(
                address -> (wishes & (address instanceof Inet4Address ? LookupPolicy.IPV4 : LookupPolicy.IPV6)) == 0);
        if (found.isEmpty()) {
            throw new UnknownHostException(name + ": Address family for hostname not supported");
        }
        found.sort(Comparator.comparing(address ->
                (wishes & (address instanceof Inet4Address ? LookupPolicy.IPV4_FIRST : LookupPolicy.IPV6_FIRST)) == 0));
        @Ref long hostName = GuestStrings.toGuest(thread, name);
        return Addresses.toGuestArray(
                thread, "java/net/InetAddress", found, address -> Addresses.toGuest(thread, address, hostName));
    }

    @Native
    static String getHostByAddr(GuestThread thread, @Ref long self, @Ref long address) throws IOException {
        byte[] bytes = GuestArrays.toHostBytes(address);
        try (HostCall host = HostCall.begin(thread)) {
            return host.gate().network().nameOf(Addresses.toHost(bytes, 0));
        }
    }

    @Native
    static boolean isReachable0(
            GuestThread thread, @Ref long self, @Ref long address, int timeoutMillis, @Ref long source, int hops)
            throws IOException {
        return isReachable0(thread, self, address, 0, timeoutMillis, source, hops, 0);
    }

    @Native
    static boolean isReachable0(
            GuestThread thread,
            @Ref long self,
            @Ref long address,
            int scope,
            int timeoutMillis,
            @Ref long source,
            int hops,
            int sourceScope)
            throws IOException {
        InetAddress target = Addresses.toHost(GuestArrays.toHostBytes(address), scope);
        InetAddress from = source == 0 ? null : Addresses.toHost(GuestArrays.toHostBytes(source), sourceScope);
        try (HostCall host = HostCall.begin(thread)) {
            HostNetwork network = host.gate().network();
            return network.isReachable(
                    target, from == null ? null : network.interfaceWith(from).orElse(null), hops, timeoutMillis);
        }
    }
}
