package dev.belljar.vm.natives.net;

import dev.belljar.vm.gate.net.StreamSocket;
import dev.belljar.vm.gate.net.UnixSocket;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.FileDescriptors;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;

@NativesOf("sun/nio/ch/UnixDomainSockets")
final class UnixSocketNatives {
    private UnixSocketNatives() {}

    @Native("init")
    static boolean isSupported() {
        return true;
    }

    @Native
    static int socket0(GuestThread thread) throws IOException {
        try (HostCall host = HostCall.begin(thread)) {
            return host.descriptors().add(host.gate().newUnixSocket());
        }
    }

    @Native
    static void bind0(GuestThread thread, @Ref long descriptor, @Ref long path) throws IOException {
        UnixSocket socket = socketOf(thread, descriptor);
        byte[] name = GuestArrays.toHostBytes(path);
        try (HostCall host = HostCall.begin(thread)) {
            socket.bind(host.gate().names().locate(name), name);
        }
    }

    @Native
    static int connect0(GuestThread thread, @Ref long descriptor, @Ref long path) throws IOException {
        UnixSocket socket = socketOf(thread, descriptor);
        byte[] name = GuestArrays.toHostBytes(path);
        try (HostCall host = HostCall.begin(thread)) {
            socket.connect(host.gate().names().locate(name));
            return StreamSocket.CONNECTED;
        }
    }

    @Native
    static int accept0(GuestThread thread, @Ref long descriptor, @Ref long acceptedDescriptor, @Ref long remoteHolder)
            throws IOException {
        UnixSocket listener = socketOf(thread, descriptor);
        UnixSocket accepted;
        try (HostCall _ = HostCall.begin(thread)) {
            accepted = listener.accept();
        }
        if (accepted == null) {
            return listener.stalledStatus();
        }
        FileDescriptors.setNumber(
                thread, acceptedDescriptor, thread.vm().gate().descriptors().add(accepted));
        GuestArrays.setReference(thread, remoteHolder, 0, GuestArrays.newBytes(thread, accepted.remoteName()));
        return SocketNatives.ACCEPTED;
    }

    @Native
    static @Ref long localAddress0(GuestThread thread, @Ref long descriptor) throws IOException {
        UnixSocket socket = socketOf(thread, descriptor);
        byte[] name;
        try (HostCall _ = HostCall.begin(thread)) {
            name = socket.localName();
        }
        return GuestArrays.newBytes(thread, name);
    }

    private static UnixSocket socketOf(GuestThread thread, @Ref long descriptor) throws IOException {
        return FileDescriptors.get(thread, descriptor, UnixSocket.class);
    }
}
