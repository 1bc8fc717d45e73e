package dev.belljar.vm.natives.foreign;

import dev.belljar.vm.code.FrameSite;
import dev.belljar.vm.code.Scope;
import dev.belljar.vm.gate.policy.Access;
import dev.belljar.vm.gate.policy.DeniedException;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.NativeFailures;
import dev.belljar.vm.threads.GuestThread;
import org.jspecify.annotations.Nullable;

/** What every way from the guest into C begins with. */
public final class Callouts {
    /** Charged to the guest's stack, to pay for the host frames on the way to C and back in. */
    private static final int TRANSITION_BYTES = 512;

    private Callouts() {}

    /** A frame that roots the method's arguments. Without a scope, stack traces leave it out. */
    public static FrameSite frameOf(GuestMethod method, @Nullable Scope scope) {
        FrameSite arguments = FrameSite.ofArguments(method);
        return new FrameSite(arguments.frameBytes() + TRANSITION_BYTES, arguments.referenceSlots(), scope, null);
    }

    /** Throws the guest's SecurityException unless the policy allows native code. */
    public static void requirePermission(GuestThread thread, String what) {
        try {
            thread.vm().gate().policy().check(new Access.NativeCode(what));
        } catch (DeniedException denied) {
            throw NativeFailures.translate(thread, denied);
        }
    }
}
