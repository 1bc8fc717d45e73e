package dev.belljar.vm.natives.foreign;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;

/** The guest's {@code Linker} works out the calling convention by itself, and asks the VM only for the last step. */
@NativesOf({
    "jdk/internal/vm/ForeignLinkerSupport",
    "jdk/internal/foreign/abi/NativeEntryPoint",
    "jdk/internal/foreign/abi/UpcallLinker",
    "jdk/internal/foreign/abi/UpcallStubs"
})
final class LinkerNatives {
    private LinkerNatives() {}

    @Native
    static void registerNatives() {}

    @Native
    static boolean isSupported0() {
        return Platform.isSupported();
    }

    @Native
    static long makeDowncallStub(
            GuestThread thread,
            @Ref long type,
            @Ref long abi,
            @Ref long arguments,
            @Ref long results,
            boolean needsReturnBuffer,
            int capturedState,
            boolean needsTransition) {
        Callouts.requirePermission(thread, "link to a native function");
        return thread.vm().foreign().add(new GuestDowncall(thread, arguments, results));
    }

    @Native
    static boolean freeDowncallStub0(GuestThread thread, long stub) {
        thread.vm().foreign().freeDowncall((int) stub);
        return true;
    }

    @Native
    static long makeUpcallStub(
            GuestThread thread,
            @Ref long target,
            @Ref long abi,
            @Ref long registers,
            boolean needsReturnBuffer,
            long returnBufferBytes) {
        Callouts.requirePermission(thread, "make a function for native code to call");
        return thread.vm()
                .foreign()
                .add(new GuestUpcall(
                        thread,
                        target,
                        Fields.get(thread, registers, "argRegs"),
                        Fields.get(thread, registers, "retRegs")));
    }

    @Native
    static boolean freeUpcallStub0(GuestThread thread, long address) {
        return thread.vm().foreign().freeUpcall(address);
    }
}
