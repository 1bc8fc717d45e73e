package dev.belljar.vm.natives.binding;

import dev.belljar.vm.code.Code;
import dev.belljar.vm.code.LinkerCode;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.foreign.LinkToNativeCode;
import dev.belljar.vm.natives.jni.JniRuntime;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;

/** Binds the native methods that the VM does not implement itself. */
public final class ForeignNatives {
    private ForeignNatives() {}

    public static Code bind(GuestThread thread, GuestMethod method) {
        if (LinkerCode.isNativeLinker(method)) {
            return LinkToNativeCode.of(thread, method);
        }
        JniRuntime jni = thread.vm().jniIfStarted();
        Code code = jni == null ? null : jni.bind(thread, method);
        if (code == null) {
            throw unsatisfied(thread, method);
        }
        return code;
    }

    public static GuestException unsatisfied(GuestThread thread, GuestMethod method) {
        return Throwables.create(thread, "java/lang/UnsatisfiedLinkError", "'" + method.signature() + "'");
    }
}
