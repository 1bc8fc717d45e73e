package dev.belljar.vm.natives.net;

import dev.belljar.vm.gate.net.PacketSocket;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.FileDescriptors;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.natives.io.RawBuffers;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;

@NativesOf("sun/nio/ch/DatagramChannelImpl")
final class DatagramNatives {
    private DatagramNatives() {}

    @Native
    static void disconnect0(GuestThread thread, @Ref long descriptor, boolean ipv6) throws IOException {
        PacketSocket socket = socketOf(thread, descriptor);
        try (HostCall _ = HostCall.begin(thread)) {
            socket.dissolve();
        }
    }

    @Native
    static int receive0(
            GuestThread thread, @Ref long descriptor, long address, int length, long senderAddress, boolean connected)
            throws IOException {
        PacketSocket socket = socketOf(thread, descriptor);
        try (HostCall _ = HostCall.begin(thread)) {
            ByteBuffer target = RawBuffers.view(address, length);
            InetSocketAddress sender = socket.receive(target);
            if (sender == null) {
                return socket.stalledStatus();
            }
            SocketAddressNatives.write(sender, senderAddress);
            return target.position();
        }
    }

    @Native
    static int send0(
            GuestThread thread, @Ref long descriptor, long address, int length, long targetAddress, int targetLength)
            throws IOException {
        PacketSocket socket = socketOf(thread, descriptor);
        try (HostCall _ = HostCall.begin(thread)) {
            return socket.send(RawBuffers.view(address, length), SocketAddressNatives.read(targetAddress));
        }
    }

    static PacketSocket socketOf(GuestThread thread, @Ref long descriptor) throws IOException {
        return FileDescriptors.get(thread, descriptor, PacketSocket.class);
    }
}
