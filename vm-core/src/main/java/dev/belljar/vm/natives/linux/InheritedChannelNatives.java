package dev.belljar.vm.natives.linux;

import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.io.FileDescriptors;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;

/** The guest's standard input is always a plain stream, so it inherits no channel. */
@NativesOf("sun/nio/ch/InheritedChannel")
final class InheritedChannelNatives {
    private static final int NO_SOCKET = -1;

    private InheritedChannelNatives() {}

    @Native
    static void initIDs() {}

    @Native
    static int dup(GuestThread thread, int number) throws IOException {
        return thread.vm().gate().descriptors().duplicate(number);
    }

    @Native
    static int soType0(int number) {
        return NO_SOCKET;
    }

    @Native
    static void close0(GuestThread thread, int number) throws IOException {
        FileDescriptors.close(thread, number);
    }
}
