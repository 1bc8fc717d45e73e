package dev.belljar.vm.natives.binding;

import dev.belljar.vm.code.Code;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;

/** Binds the native methods that the VM does not implement itself. */
public final class ForeignNatives {
    private ForeignNatives() {}

    public static Code bind(GuestThread thread, GuestMethod method) {
        throw Throwables.create(thread, "java/lang/UnsatisfiedLinkError", "'" + method.signature() + "'");
    }
}
