package dev.belljar.vm.linking;

import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.runtime.VmFault;
import dev.belljar.vm.threads.GuestThread;

/** Links through the guest's {@code MethodHandleNatives}. Callers cache the results and the failures. */
public final class DynamicLinker {
    private DynamicLinker() {}

    /** A method type, method handle or dynamic constant, in slot form. A reference is rooted in the thread's locals. */
    public static long resolveConstant(GuestThread thread, GuestClass from, int poolIndex) {
        throw unsupported();
    }

    public static LinkedCall linkCallSite(GuestThread thread, GuestClass from, int poolIndex) {
        throw unsupported();
    }

    /** Links a call of {@code invoke}, {@code invokeExact} or an access mode of a var handle. */
    public static LinkedCall linkPolymorphicCall(
            GuestThread thread, GuestClass from, int poolIndex, GuestMethod resolved) {
        throw unsupported();
    }

    private static VmFault unsupported() {
        return new VmFault("Method handles are not supported");
    }
}
