package dev.belljar.vm.natives.invoke;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.heap.Boxes;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.linking.HandleResolver;
import dev.belljar.vm.linking.MethodLookup;
import dev.belljar.vm.linking.ResolvedMethods;
import dev.belljar.vm.linking.Resolver;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.metadata.InjectedFields;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.reflect.ReflectedMembers;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.lang.invoke.MethodHandleInfo;
import org.jspecify.annotations.Nullable;

@NativesOf("java/lang/invoke/MethodHandleNatives")
final class MethodHandleNatives {
    /** The mode of {@code publicLookup}, which has no class whose loader a constraint could bind. */
    private static final int UNCONDITIONAL = 0x20;

    private MethodHandleNatives() {}

    @Native
    static void registerNatives() {}

    /** Fills in a member name from a {@code Field}, {@code Method} or {@code Constructor}. */
    @Native
    static void init(GuestThread thread, @Ref long member, @Ref long reflected) {
        if (thread.vm().classes().of(reflected).name().equals("java/lang/reflect/Field")) {
            MemberNames.setField(thread, member, ReflectedMembers.fieldOf(thread, reflected), false);
            return;
        }
        GuestMethod method = ReflectedMembers.methodOf(thread, reflected);
        if (!method.isSignaturePolymorphic()) {
            MemberNames.setMethod(thread, member, method.owner(), method, true);
        }
    }

    /** Only a method's member name can lack its name and type. */
    @Native
    static void expand(GuestThread thread, @Ref long member) {
        long resolved = Fields.get(thread, member, "method");
        if (resolved == 0) {
            return;
        }
        GuestMethod method = ResolvedMethods.methodOf(thread, resolved);
        if (Fields.get(thread, member, "name") == 0) {
            Fields.setReference(thread, member, "name", thread.vm().strings().intern(thread, method.name()));
        }
        if (Fields.get(thread, member, "type") == 0) {
            Fields.setReference(thread, member, "type", GuestStrings.toGuest(thread, method.descriptor()));
        }
    }

    @Native
    static @Ref long resolve(
            GuestThread thread, @Ref long member, @Nullable GuestClass caller, int lookupMode, boolean speculative) {
        if (Fields.get(thread, member, "method") != 0) {
            return member;
        }
        GuestClass referenced = MemberNames.classOf(thread, member);
        thread.vm().initializer().link(thread, referenced);
        GuestClass from = lookupMode > 0 && (lookupMode & UNCONDITIONAL) != 0 ? null : caller;
        String name = MemberNames.nameOf(thread, member);
        String descriptor = MemberNames.descriptorOf(thread, member);
        boolean isField = MemberNames.is(thread, member, MemberNames.IS_FIELD);
        // The library probes for ready-made forms all the time, so a miss must not cost an exception.
        if (speculative && !isField && MethodLookup.find(referenced, name, descriptor) == null) {
            return 0;
        }
        try {
            if (isField) {
                resolveField(thread, member, from, referenced, name, descriptor);
            } else {
                resolveMethod(thread, member, from, referenced, name, descriptor);
            }
            return member;
        } catch (GuestException e) {
            if (!speculative || !Throwables.isPending(thread, "java/lang/LinkageError")) {
                throw e;
            }
            thread.takePendingException();
            return 0;
        }
    }

    /** The library checks the access to a field itself. */
    private static void resolveField(
            GuestThread thread,
            @Ref long member,
            @Nullable GuestClass from,
            GuestClass referenced,
            String name,
            String descriptor) {
        GuestField field = Resolver.field(thread, null, referenced, name, descriptor);
        if (!field.owner().members().fields().contains(field)) {
            throw Throwables.create(thread, "java/lang/NoSuchFieldError", "field resolution failed");
        }
        if (from != null) {
            Resolver.constrain(thread, descriptor, from, field.owner(), field);
        }
        MemberNames.setField(
                thread, member, field, MemberNames.referenceKind(thread, member) >= MethodHandleInfo.REF_putField);
    }

    private static void resolveMethod(
            GuestThread thread,
            @Ref long member,
            @Nullable GuestClass from,
            GuestClass referenced,
            String name,
            String descriptor) {
        int kind = MemberNames.referenceKind(thread, member);
        GuestMethod method = HandleResolver.method(thread, from, kind, referenced, name, descriptor);
        boolean needsAppendix = method.isSignaturePolymorphic() && method.is(AccessFlags.PUBLIC);
        if (needsAppendix || name.equals(MethodInfo.CLASS_INITIALIZER)) {
            throw Throwables.create(thread, "java/lang/NoSuchMethodError", "method resolution failed");
        }
        MemberNames.setMethod(thread, member, referenced, method, kind != MethodHandleInfo.REF_invokeSpecial);
    }

    @Native({"objectFieldOffset", "staticFieldOffset"})
    static long fieldOffset(GuestThread thread, @Ref long member) {
        return Fields.getLong(thread, member, InjectedFields.INDEX);
    }

    @Native
    static @Ref long staticFieldBase(GuestThread thread, @Ref long member) {
        return Resolver.field(
                        thread,
                        null,
                        MemberNames.classOf(thread, member),
                        MemberNames.nameOf(thread, member),
                        MemberNames.descriptorOf(thread, member))
                .staticBase();
    }

    /** Serves the library's assertions: an index, which is negative for a direct call, and a target. */
    @Native
    static @Ref long getMemberVMInfo(GuestThread thread, @Ref long member) {
        if (MemberNames.is(thread, member, MemberNames.IS_FIELD)) {
            return GuestArrays.newObjects(
                    thread,
                    Boxes.box(thread, 'J', fieldOffset(thread, member)),
                    MemberNames.classOf(thread, member).mirror());
        }
        int kind = MemberNames.referenceKind(thread, member);
        boolean dispatches = kind == MethodHandleInfo.REF_invokeVirtual || kind == MethodHandleInfo.REF_invokeInterface;
        long index = dispatches
                ? ResolvedMethods.methodOf(thread, Fields.get(thread, member, "method"))
                        .id()
                : -1;
        return GuestArrays.newObjects(thread, Boxes.box(thread, 'J', index), member);
    }

    /** Serves the library's assertions. Leaving the name unset says that the VM has no constants to compare. */
    @Native
    static int getNamedCon(int which, @Ref long name) {
        return 0;
    }

    @Native({"setCallSiteTargetNormal", "setCallSiteTargetVolatile"})
    static void setCallSiteTarget(GuestThread thread, @Ref long site, @Ref long target) {
        Memory.UNSAFE.storeFence();
        Fields.setReference(thread, site, "target", target);
        Memory.UNSAFE.fullFence();
    }
}
