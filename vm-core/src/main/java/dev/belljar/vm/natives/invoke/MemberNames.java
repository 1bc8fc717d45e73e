package dev.belljar.vm.natives.invoke;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.Mirrors;
import dev.belljar.vm.linking.ResolvedMethods;
import dev.belljar.vm.loading.CoreClasses;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.metadata.InjectedFields;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.lang.invoke.MethodHandleInfo;

/** Reads and fills in the guest's {@code MemberName} objects. The flags are those of {@code MethodHandleNatives}. */
public final class MemberNames {
    static final int IS_METHOD = 0x1_0000;
    static final int IS_CONSTRUCTOR = 0x2_0000;
    static final int IS_FIELD = 0x4_0000;
    private static final int CALLER_SENSITIVE = 0x10_0000;
    private static final int TRUSTED_FINAL = 0x20_0000;
    private static final int HIDDEN = 0x40_0000;
    private static final int KIND_SHIFT = 24;
    private static final int KIND_MASK = 0xF;

    private MemberNames() {}

    /** The modifiers of a method, with the marks that member names and stack frames share. */
    public static int flagsOf(GuestMethod method) {
        int modifiers =
                method.isSignaturePolymorphic() ? method.accessFlags() & ~AccessFlags.VARARGS : method.accessFlags();
        return modifiers | (method.isCallerSensitive() ? CALLER_SENSITIVE : 0) | (method.isHidden() ? HIDDEN : 0);
    }

    static int referenceKind(GuestThread thread, @Ref long member) {
        return Fields.getInt(thread, member, "flags") >>> KIND_SHIFT & KIND_MASK;
    }

    static boolean is(GuestThread thread, @Ref long member, int flag) {
        return (Fields.getInt(thread, member, "flags") & flag) != 0;
    }

    static GuestClass classOf(GuestThread thread, @Ref long member) {
        return Mirrors.classOf(thread, Fields.get(thread, member, "clazz"));
    }

    static String nameOf(GuestThread thread, @Ref long member) {
        return GuestStrings.toHost(thread, Fields.get(thread, member, "name"));
    }

    /** The member's type is held as a {@code Class}, a {@code MethodType} or a descriptor. */
    static String descriptorOf(GuestThread thread, @Ref long member) {
        long type = Fields.get(thread, member, "type");
        CoreClasses core = thread.vm().core();
        if (core.string().isInstance(type)) {
            return GuestStrings.toHost(thread, type);
        }
        if (core.mirrorClass().isInstance(type)) {
            return Mirrors.classOf(thread, type).descriptor();
        }
        StringBuilder descriptor = new StringBuilder("(");
        long parameters = Fields.get(thread, type, "ptypes");
        for (int i = 0; i < GuestArrays.length(parameters); i++) {
            descriptor.append(Mirrors.classOf(thread, GuestArrays.getReference(parameters, i))
                    .descriptor());
        }
        return descriptor
                .append(')')
                .append(Mirrors.classOf(thread, Fields.get(thread, type, "rtype"))
                        .descriptor())
                .toString();
    }

    /** The reference kind becomes that of the real dispatch: a method that nothing overrides is called directly. */
    static void setMethod(
            GuestThread thread, @Ref long member, GuestClass referenced, GuestMethod method, boolean dispatches) {
        GuestClass holder = method.owner();
        int kind;
        if (method.isStatic()) {
            kind = MethodHandleInfo.REF_invokeStatic;
        } else if (!dispatches || method.isConstructor() || (method.cannotBeOverridden() && !method.isAbstract())) {
            kind = MethodHandleInfo.REF_invokeSpecial;
        } else if (holder.isInterface() && referenced.isInterface()) {
            kind = MethodHandleInfo.REF_invokeInterface;
        } else {
            kind = MethodHandleInfo.REF_invokeVirtual;
            holder = holder.isInterface() ? referenced : holder;
        }
        Fields.setReference(thread, member, "method", ResolvedMethods.create(thread, method));
        Fields.setReference(thread, member, "clazz", holder.mirror());
        Fields.setInt(
                thread,
                member,
                "flags",
                flagsOf(method) | (method.isConstructor() ? IS_CONSTRUCTOR : IS_METHOD) | kind << KIND_SHIFT);
    }

    static void setField(GuestThread thread, @Ref long member, GuestField field, boolean setter) {
        int kind = field.isStatic()
                ? setter ? MethodHandleInfo.REF_putStatic : MethodHandleInfo.REF_getStatic
                : setter ? MethodHandleInfo.REF_putField : MethodHandleInfo.REF_getField;
        Fields.setLong(thread, member, InjectedFields.INDEX, field.offset());
        Fields.setReference(thread, member, "clazz", field.owner().mirror());
        Fields.setInt(
                thread,
                member,
                "flags",
                field.accessFlags() | IS_FIELD | (field.isTrustedFinal() ? TRUSTED_FINAL : 0) | kind << KIND_SHIFT);
    }
}
