package dev.belljar.vm.natives.linux;

import dev.belljar.vm.gate.descriptor.Descriptor;
import dev.belljar.vm.gate.poll.Pollable;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.FileDescriptors;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.natives.io.RawBuffers;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;

/** Reading, writing and closing, alike for files, pipes and sockets. */
@NativesOf({
    "sun/nio/ch/UnixDispatcher",
    "sun/nio/ch/UnixFileDispatcherImpl",
    "sun/nio/ch/SocketDispatcher",
    "sun/nio/ch/DatagramDispatcher"
})
final class DispatcherNatives {
    private DispatcherNatives() {}

    @Native
    static void init() {}

    @Native
    static int read0(GuestThread thread, @Ref long descriptor, long address, int length) throws IOException {
        Descriptor source = FileDescriptors.get(thread, descriptor);
        try (HostCall _ = HostCall.begin(thread)) {
            return source.read(RawBuffers.view(address, length));
        }
    }

    @Native
    static long readv0(GuestThread thread, @Ref long descriptor, long vector, int count) throws IOException {
        Descriptor source = FileDescriptors.get(thread, descriptor);
        try (HostCall _ = HostCall.begin(thread)) {
            return source.read(RawBuffers.vector(vector, count));
        }
    }

    @Native
    static int write0(GuestThread thread, @Ref long descriptor, long address, int length) throws IOException {
        Descriptor sink = FileDescriptors.get(thread, descriptor);
        try (HostCall _ = HostCall.begin(thread)) {
            return sink.write(RawBuffers.view(address, length));
        }
    }

    @Native
    static long writev0(GuestThread thread, @Ref long descriptor, long vector, int count) throws IOException {
        Descriptor sink = FileDescriptors.get(thread, descriptor);
        try (HostCall _ = HostCall.begin(thread)) {
            return sink.write(RawBuffers.vector(vector, count));
        }
    }

    @Native
    static void preClose0(GuestThread thread, @Ref long descriptor) throws IOException {
        Pollable closing = FileDescriptors.get(thread, descriptor, Pollable.class);
        try (HostCall _ = HostCall.begin(thread)) {
            closing.disconnect();
        }
    }

    @Native
    static void close0(GuestThread thread, @Ref long descriptor) throws IOException {
        FileDescriptors.close(thread, FileDescriptors.number(thread, descriptor));
    }

    @Native
    static void closeIntFD(GuestThread thread, int number) throws IOException {
        FileDescriptors.close(thread, number);
    }
}
