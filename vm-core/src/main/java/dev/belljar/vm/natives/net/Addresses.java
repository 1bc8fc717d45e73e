package dev.belljar.vm.natives.net;

import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.ToLongFunction;

/** Copies addresses between guest and host objects. No name is looked up. */
final class Addresses {
    private Addresses() {}

    static InetAddress toHost(GuestThread thread, @Ref long address) throws UnknownHostException {
        byte[] bytes = GuestArrays.toHostBytes(Calls.invokeVirtual(thread, address, "getAddress", "()[B"));
        return toHost(
                bytes,
                bytes.length == Integer.BYTES ? 0 : (int) Calls.invokeVirtual(thread, address, "getScopeId", "()I"));
    }

    static InetAddress toHost(byte[] bytes, int scope) throws UnknownHostException {
        InetAddress address = InetAddress.getByAddress(bytes);
        return scope > 0 && address instanceof Inet6Address ? Inet6Address.getByAddress(null, bytes, scope) : address;
    }

    static InetAddress toHost(int ipv4) throws UnknownHostException {
        return InetAddress.getByAddress(
                ByteBuffer.allocate(Integer.BYTES).putInt(ipv4).array());
    }

    static @Ref long toGuest(GuestThread thread, InetAddress address) {
        return toGuest(thread, address, 0);
    }

    static @Ref long toGuest(GuestThread thread, InetAddress address, @Ref long hostName) {
        @Ref long bytes = GuestArrays.newBytes(thread, address.getAddress());
        if (address instanceof Inet6Address scoped) {
            int scope = scoped.getScopeId() == 0 ? -1 : scoped.getScopeId();
            return Calls.construct(thread, "java/net/Inet6Address", "(Ljava/lang/String;[BI)V", hostName, bytes, scope);
        }
        return Calls.construct(thread, "java/net/Inet4Address", "(Ljava/lang/String;[B)V", hostName, bytes);
    }

    static @Ref long toGuest(GuestThread thread, InetSocketAddress address) {
        return Calls.construct(
                thread,
                "java/net/InetSocketAddress",
                "(Ljava/net/InetAddress;I)V",
                toGuest(thread, address.getAddress()),
                address.getPort());
    }

    static <T> @Ref long toGuestArray(
            GuestThread thread, String elementClass, List<T> items, ToLongFunction<T> toGuest) {
        @Ref long array = GuestArrays.newArray(thread, thread.vm().bootClass(thread, elementClass), items.size());
        for (int index = 0; index < items.size(); index++) {
            GuestArrays.setReference(thread, array, index, toGuest.applyAsLong(items.get(index)));
        }
        return array;
    }
}
