package dev.belljar.vm.heap;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.vm.loading.CoreClasses;
import dev.belljar.vm.metadata.FieldLayout;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.InjectedFields;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The guest's {@code Class} objects. A mirror holds its class's static fields, and a class lives as long as its mirror. */
public final class Mirrors {
    private Mirrors() {}

    /** A null is the guest's NullPointerException. */
    public static GuestClass classOf(GuestThread thread, @Ref long mirror) {
        if (mirror == 0) {
            throw Throwables.nullPointer(thread);
        }
        return classOf(thread.vm(), mirror);
    }

    public static GuestClass classOf(Vm vm, @Ref long mirror) {
        return vm.classes().byShape((int) vm.core().mirrorShape().get(mirror));
    }

    public static @Nullable GuestClass classOfOrNull(GuestThread thread, @Ref long mirror) {
        return mirror == 0 ? null : classOf(thread, mirror);
    }

    public static @Ref long mirrorOrNull(@Nullable GuestClass type) {
        return type == null ? 0 : type.mirror();
    }

    /** A {@code Class[]}, rooted in the thread's locals. */
    public static @Ref long toGuestArray(GuestThread thread, List<GuestClass> types) {
        long array = GuestArrays.newArray(thread, thread.vm().core().mirrorClass(), types.size());
        for (int i = 0; i < types.size(); i++) {
            GuestArrays.setReference(thread, array, i, types.get(i).mirror());
        }
        return array;
    }

    /** Gives a new class its mirror and static fields, which stay rooted in the thread's locals. */
    public static void create(GuestThread thread, GuestClass type) {
        Vm vm = thread.vm();
        CoreClasses core = vm.core();
        long mirror = vm.heap().newInstance(thread, core.mirrorClass());
        core.mirrorShape().set(thread, mirror, type.shape());
        Fields.set(thread, mirror, "classLoader", type.loader().object());
        Fields.set(thread, mirror, "module", type.module().object());
        Fields.set(thread, mirror, "modifiers", type.modifiers());
        Fields.setBoolean(thread, mirror, "primitive", type.isPrimitive());
        if (type.isArray()) {
            Fields.set(thread, mirror, "componentType", type.elementType().mirror());
        }
        FieldLayout layout = type.layout();
        long references = layout.staticReferences() == 0
                ? 0
                : GuestArrays.newArray(thread, core.object(), layout.staticReferences());
        long primitives =
                layout.staticPrimitives() == 0 ? 0 : GuestArrays.newPrimitives(thread, 'J', layout.staticPrimitives());
        Fields.set(thread, mirror, InjectedFields.STATIC_REFERENCES, references);
        Fields.set(thread, mirror, InjectedFields.STATIC_PRIMITIVES, primitives);
        type.attachMirror(mirror, references, primitives);
        vm.heap().roots().keepUntilFullCollection(mirror);
        if (!type.isPermanent()) {
            vm.heap().collector().shapes().setOwner(type.shape() >>> ObjectLayout.SHAPE_SHIFT, mirror);
        }
    }
}
