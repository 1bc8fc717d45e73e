package dev.belljar.vm.natives.invoke;

import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.binding.Replaces;
import dev.belljar.vm.natives.reflect.ReflectedMembers;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.List;

@NativesOf("java/lang/invoke/VarHandles")
final class VarHandleNatives {
    private VarHandleNatives() {}

    /** The library goes by the offset alone, but here a reference and a primitive can share one, as their bases differ. */
    @Replaces
    static @Ref long getStaticFieldFromBaseAndOffset(
            GuestThread thread, GuestClass owner, long offset, GuestClass type) {
        List<GuestField> fields = owner.members().fields();
        for (int slot = 0; slot < fields.size(); slot++) {
            GuestField field = fields.get(slot);
            if (field.isStatic() && field.offset() == offset && field.kind() == type.kind()) {
                return ReflectedMembers.newField(thread, owner, slot);
            }
        }
        throw Throwables.create(thread, "java/lang/InternalError", "Static field not found at offset");
    }
}
