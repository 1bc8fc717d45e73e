package dev.belljar.vm.natives.misc;

import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.threads.GuestThread;

@NativesOf("jdk/internal/misc/Signal")
final class SignalNatives {
    private SignalNatives() {}

    @Native
    static int findSignal0(GuestThread thread, String name) {
        return thread.vm().signals().find(name);
    }

    @Native
    static long handle0(GuestThread thread, int number, long action) {
        return thread.vm().signals().install(number, action);
    }

    /** The library raises only the signals that have a handler of its own. */
    @Native
    static void raise0(GuestThread thread, int number) {
        thread.vm().signals().deliver(number);
    }
}
