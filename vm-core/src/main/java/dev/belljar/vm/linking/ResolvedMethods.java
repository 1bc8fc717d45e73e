package dev.belljar.vm.linking;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.metadata.InjectedFields;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;

/** The guest's {@code ResolvedMethodName}, which names a method and keeps its class alive. */
public final class ResolvedMethods {
    private ResolvedMethods() {}

    /** The result is rooted in the thread's locals. */
    public static @Ref long create(GuestThread thread, GuestMethod method) {
        long resolved = thread.vm()
                .heap()
                .newInstance(thread, thread.vm().bootClass(thread, "java/lang/invoke/ResolvedMethodName"));
        Fields.setInt(thread, resolved, InjectedFields.ID, method.id());
        Fields.setReference(thread, resolved, "vmholder", method.owner().mirror());
        return resolved;
    }

    public static GuestMethod methodOf(GuestThread thread, @Ref long resolved) {
        return thread.vm().methods().byId(Fields.getInt(thread, resolved, InjectedFields.ID));
    }
}
