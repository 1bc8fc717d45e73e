package dev.belljar.vm.natives.linux;

import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.binding.Replaces;

@NativesOf("sun/nio/ch/InheritedChannel")
final class InheritedChannelNatives {
    private InheritedChannelNatives() {}

    @Native
    static void initIDs() {}

    /** The guest's standard input is always a plain stream, never a socket. */
    @Replaces
    static @Ref long getChannel() {
        return 0;
    }
}
