package dev.belljar.vm.natives.io;

import dev.belljar.vm.gate.Machine;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.util.Map;

@NativesOf("jdk/internal/util/SystemProps$Raw")
final class PlatformPropertyNatives {

    private PlatformPropertyNatives() {}

    @Native
    static @Ref long platformProperties(GuestThread thread) {
        Machine machine = thread.vm().gate().machine();
        GuestClass indices = thread.vm().bootClass(thread, "jdk/internal/util/SystemProps$Raw");
        @Ref
        long values = GuestArrays.newArray(
                thread,
                thread.vm().bootClass(thread, "java/lang/String"),
                Fields.getStaticInt(thread, indices, "FIXED_LENGTH"));
        for (Map.Entry<String, String> property : machine.platformProperties().entrySet()) {
            // The library has a constant for the index of each, named after it.
            int index =
                    Fields.getStaticInt(thread, indices, "_" + property.getKey().replace('.', '_') + "_NDX");
            GuestArrays.setReference(thread, values, index, GuestStrings.toGuest(thread, property.getValue()));
        }
        return values;
    }
}
