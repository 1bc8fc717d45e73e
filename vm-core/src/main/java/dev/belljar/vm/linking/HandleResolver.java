package dev.belljar.vm.linking;

import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.lang.invoke.MethodHandleInfo;
import org.jspecify.annotations.Nullable;

/** Resolves the method of a method handle as the bytecode of the same reference kind would (JVMS 5.4.3.5). */
public final class HandleResolver {
    private HandleResolver() {}

    /** With no class to resolve from, access is not checked. */
    public static GuestMethod method(
            GuestThread thread,
            @Nullable GuestClass from,
            int referenceKind,
            GuestClass referenced,
            String name,
            String descriptor) {
        boolean expectInterface = referenceKind == MethodHandleInfo.REF_invokeInterface
                || (referenceKind != MethodHandleInfo.REF_invokeVirtual && referenced.isInterface());
        GuestMethod method = Resolver.method(thread, from, referenced, name, descriptor, expectInterface);
        if (method.isStatic() != (referenceKind == MethodHandleInfo.REF_invokeStatic)) {
            String expected = method.isStatic() ? "Expected instance not static method '" : "Expected static method '";
            throw Throwables.create(thread, Resolver.INCOMPATIBLE, expected + method.signature() + "'");
        }
        if (referenceKind != MethodHandleInfo.REF_invokeSpecial || method.isConstructor()) {
            return method;
        }
        if (from != null
                && referenced.isInterface()
                && from != referenced
                && !from.interfaces().contains(referenced)) {
            throw Throwables.create(
                    thread,
                    Resolver.INCOMPATIBLE,
                    "Interface method reference: '" + method.signature() + "', is in an indirect superinterface of "
                            + from);
        }
        return Dispatch.selectSpecial(thread, from != null ? from : referenced, referenced, method);
    }
}
