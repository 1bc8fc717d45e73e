package dev.belljar.vm.natives.linux;

import dev.belljar.vm.gate.descriptor.BlockedCalls;
import dev.belljar.vm.gate.poll.EventFlag;
import dev.belljar.vm.gate.poll.PipeSink;
import dev.belljar.vm.gate.poll.Pollable;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.FileDescriptors;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Pipes, limits and the waking of blocked threads, which all channels rest on. */
@NativesOf({"sun/nio/ch/IOUtil", "sun/nio/ch/NativeThread", "sun/nio/ch/EventFD"})
final class ChannelSupportNatives {
    private static final int IOV_MAX = 1024;
    private static final int DRAIN_BYTES = 128;

    private ChannelSupportNatives() {}

    @Native({"initIDs", "init"})
    static void init() {}

    @Native
    static int fdVal(GuestThread thread, @Ref long descriptor) {
        return FileDescriptors.number(thread, descriptor);
    }

    @Native
    static void setfdVal(GuestThread thread, @Ref long descriptor, int number) {
        FileDescriptors.setNumber(thread, descriptor, number);
    }

    @Native
    static int fdLimit(GuestThread thread) {
        return thread.vm().gate().descriptors().limit();
    }

    @Native
    static int iovMax() {
        return IOV_MAX;
    }

    @Native
    static long writevMax() {
        return Integer.MAX_VALUE;
    }

    @Native
    static void configureBlocking(GuestThread thread, @Ref long descriptor, boolean blocking) throws IOException {
        FileDescriptors.get(thread, descriptor, Pollable.class).setBlocking(blocking);
    }

    /** The reading end is the high half. */
    @Native
    static long makePipe(GuestThread thread, boolean blocking) throws IOException {
        try (HostCall host = HostCall.begin(thread)) {
            int[] ends = PipeSink.openPipe(host.descriptors(), host.gate().readiness(), blocking);
            return (long) ends[0] << Integer.SIZE | ends[1];
        }
    }

    @Native
    static int write1(GuestThread thread, int number, byte value) throws IOException {
        try (HostCall host = HostCall.begin(thread)) {
            return host.descriptors().get(number).write(ByteBuffer.wrap(new byte[] {value}));
        }
    }

    @Native
    static boolean drain(GuestThread thread, int number) throws IOException {
        int count = discard(thread, number, DRAIN_BYTES);
        boolean found = count > 0;
        while (count == DRAIN_BYTES) {
            count = discard(thread, number, DRAIN_BYTES);
        }
        return found;
    }

    @Native
    static int drain1(GuestThread thread, int number) throws IOException {
        return discard(thread, number, 1);
    }

    private static int discard(GuestThread thread, int number, int maxBytes) throws IOException {
        try (HostCall host = HostCall.begin(thread)) {
            return Math.max(host.descriptors().get(number).read(ByteBuffer.allocate(maxBytes)), 0);
        }
    }

    @Native
    static int eventfd0(GuestThread thread) throws IOException {
        try (HostCall host = HostCall.begin(thread)) {
            return host.descriptors().add(EventFlag.open(host.gate().readiness()));
        }
    }

    @Native
    static int set0(GuestThread thread, int number) throws IOException {
        try (HostCall host = HostCall.begin(thread)) {
            host.descriptors().get(number, EventFlag.class).raise();
            return Long.BYTES;
        }
    }

    /** False, so that the library disconnects a channel before it wakes the threads in it. */
    @Native
    static boolean supportPendingSignals0() {
        return false;
    }

    @Native
    static long current0() {
        return BlockedCalls.currentThreadId();
    }

    @Native
    static void signal0(GuestThread thread, long threadId) {
        try (HostCall host = HostCall.begin(thread)) {
            host.gate().blockedCalls().wake(threadId);
        }
    }
}
