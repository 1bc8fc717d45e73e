package dev.belljar.vm.natives.foreign;

import dev.belljar.vm.code.Code;
import dev.belljar.vm.code.FrameSite;
import dev.belljar.vm.gate.policy.AccessPolicy;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;

/** Runs {@code MethodHandle.linkToNative}, whose last argument is a {@code NativeEntryPoint}. */
public final class LinkToNativeCode extends Code {
    private final ForeignRuntime runtime;
    private final AccessPolicy policy;
    private final FrameSite site;
    private final GuestField stubField;
    private final int lastArgument;

    private LinkToNativeCode(GuestThread thread, GuestMethod linker) {
        Vm vm = thread.vm();
        runtime = vm.foreign();
        policy = vm.gate().policy();
        stubField = vm.bootClass(thread, "jdk/internal/foreign/abi/NativeEntryPoint")
                .requireField("downcallStubAddress");
        lastArgument = linker.argumentCount() - 1;
        site = vm.sites().add(Callouts.frameOf(linker, null));
    }

    public static Code of(GuestThread thread, GuestMethod linker) {
        return new LinkToNativeCode(thread, linker);
    }

    @Override
    public long callFromStack(long env, long sp) {
        GuestThread thread = GuestThread.current();
        site.enter(env, sp);
        if (!policy.isUnrestricted()) {
            // The library shares an entry point among all callers, of whom a policy file may trust only some.
            Callouts.requirePermission(thread, "call a native function");
        }
        long entryPoint = Memory.getLong(sp + (long) lastArgument * Long.BYTES);
        return runtime.downcall((int) stubField.get(entryPoint)).call(thread, sp);
    }
}
