package dev.belljar.vm.natives.net;

import dev.belljar.vm.gate.poll.Pollable;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;

/** What the library asks about the network stack before it uses it. The answers are those of Linux. */
@NativesOf({"sun/nio/ch/Net", "jdk/net/LinuxSocketOptions"})
final class SocketFeatureNatives {
    private static final short POLLERR = 0x8;
    private static final short POLLHUP = 0x10;
    private static final short POLLNVAL = 0x20;
    private static final int NO_EXCLUSIVE_BIND = -1;

    private SocketFeatureNatives() {}

    @Native
    static void initIDs() {}

    @Native
    static boolean isIPv6Available0(GuestThread thread) throws IOException {
        return NameServiceNatives.isIPv6Supported(thread);
    }

    @Native({
        "isReusePortAvailable0",
        "shouldSetBothIPv4AndIPv6Options0",
        "canIPv6SocketJoinIPv4Group0",
        "canUseIPv6OptionsWithIPv4LocalAddress0",
        "keepAliveOptionsSupported0",
        "quickAckSupported0",
        "incomingNapiIdSupported0"
    })
    static boolean present() {
        return true;
    }

    @Native({"shouldShutdownWriteBeforeClose0", "canJoin6WithIPv4Group0"})
    static boolean absent() {
        return false;
    }

    @Native
    static int isExclusiveBindAvailable() {
        return NO_EXCLUSIVE_BIND;
    }

    @Native
    static short pollinValue() {
        return Pollable.READABLE;
    }

    @Native({"polloutValue", "pollconnValue"})
    static short polloutValue() {
        return Pollable.WRITABLE;
    }

    @Native
    static short pollerrValue() {
        return POLLERR;
    }

    @Native
    static short pollhupValue() {
        return POLLHUP;
    }

    @Native
    static short pollnvalValue() {
        return POLLNVAL;
    }
}
