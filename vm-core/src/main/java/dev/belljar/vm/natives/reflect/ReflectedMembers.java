package dev.belljar.vm.natives.reflect;

import dev.belljar.vm.classfile.Attributes;
import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.classfile.RecordComponent;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.Mirrors;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.util.ArrayList;
import java.util.List;

/** Converts between the VM's members and the guest's {@code Field}, {@code Method} and {@code Constructor} objects. */
public final class ReflectedMembers {
    static final String FIELD = "java/lang/reflect/Field";
    static final String METHOD = "java/lang/reflect/Method";
    static final String CONSTRUCTOR = "java/lang/reflect/Constructor";

    private ReflectedMembers() {}

    public static GuestField fieldOf(GuestThread thread, @Ref long field) {
        return declaringClass(thread, field).members().fields().get(Fields.getInt(thread, field, "slot"));
    }

    /** What a {@code Method} or a {@code Constructor} stands for. */
    public static GuestMethod methodOf(GuestThread thread, @Ref long executable) {
        return declaringClass(thread, executable).members().methods().get(Fields.getInt(thread, executable, "slot"));
    }

    private static GuestClass declaringClass(GuestThread thread, @Ref long member) {
        return Mirrors.classOf(thread, Fields.get(thread, member, "clazz"));
    }

    /** The slot is the field's index among those that its class declares. */
    public static @Ref long newField(GuestThread thread, GuestClass owner, int slot) {
        GuestField field = owner.members().fields().get(slot);
        long result = newMember(thread, FIELD, owner, field.info().attributes());
        Fields.setInt(thread, result, "slot", slot);
        Fields.setInt(thread, result, "modifiers", field.accessFlags());
        Fields.setBoolean(thread, result, "trustedFinal", field.isTrustedFinal());
        setName(thread, result, field.name());
        Fields.setReference(
                thread,
                result,
                "type",
                typeIn(thread, owner, field.descriptor()).mirror());
        return result;
    }

    /** The slot is the index among the methods and constructors that the class declares. */
    public static @Ref long newExecutable(GuestThread thread, GuestClass owner, int slot) {
        GuestMethod method = owner.members().methods().get(slot);
        Attributes attributes = method.info().attributes();
        long result = newMember(thread, method.isConstructor() ? CONSTRUCTOR : METHOD, owner, attributes);
        Fields.setInt(thread, result, "slot", slot);
        Fields.setInt(thread, result, "modifiers", method.accessFlags());
        Fields.setReference(
                thread, result, "parameterTypes", Mirrors.toGuestArray(thread, parameterTypes(thread, method)));
        if (!method.isConstructor()) {
            setName(thread, result, method.name());
            Fields.setReference(
                    thread,
                    result,
                    "returnType",
                    typeIn(thread, owner, Descriptors.returnType(method.descriptor()))
                            .mirror());
            Fields.setReference(
                    thread, result, "annotationDefault", rawBytes(thread, attributes, Attributes.ANNOTATION_DEFAULT));
        }
        List<GuestClass> exceptions = new ArrayList<>();
        for (String name : attributes.exceptions()) {
            exceptions.add(thread.vm().loading().load(thread, owner.loader(), name));
        }
        Fields.setReference(thread, result, "exceptionTypes", Mirrors.toGuestArray(thread, exceptions));
        Fields.setReference(
                thread, result, "parameterAnnotations", rawBytes(thread, attributes, Attributes.PARAMETER_ANNOTATIONS));
        return result;
    }

    static @Ref long newRecordComponent(GuestThread thread, GuestClass owner, RecordComponent component) {
        long result = newMember(thread, "java/lang/reflect/RecordComponent", owner, component.attributes());
        setName(thread, result, component.name());
        Fields.setReference(
                thread,
                result,
                "type",
                typeIn(thread, owner, component.descriptor()).mirror());
        Fields.setReference(
                thread,
                result,
                "typeAnnotations",
                rawBytes(thread, component.attributes(), Attributes.TYPE_ANNOTATIONS));
        GuestMethod accessor = owner.members().method(component.name(), "()".concat(component.descriptor()));
        if (accessor != null) {
            Fields.setReference(
                    thread,
                    result,
                    "accessor",
                    newExecutable(thread, owner, owner.members().methods().indexOf(accessor)));
        }
        return result;
    }

    static List<GuestClass> parameterTypes(GuestThread thread, GuestMethod method) {
        List<GuestClass> types = new ArrayList<>();
        for (String descriptor : Descriptors.parameterTypes(method.descriptor())) {
            types.add(typeIn(thread, method.owner(), descriptor));
        }
        return types;
    }

    /** The contents of an attribute as a {@code byte[]}, or null. */
    static @Ref long rawBytes(GuestThread thread, Attributes attributes, String name) {
        byte[] bytes = attributes.raw(name);
        return bytes == null ? 0 : GuestArrays.newBytes(thread, bytes);
    }

    private static @Ref long newMember(GuestThread thread, String className, GuestClass owner, Attributes attributes) {
        long member = thread.vm().heap().newInstance(thread, thread.vm().bootClass(thread, className));
        Fields.setReference(thread, member, "clazz", owner.mirror());
        Fields.setReference(thread, member, "signature", GuestStrings.toGuestOrNull(thread, attributes.signature()));
        Fields.setReference(thread, member, "annotations", rawBytes(thread, attributes, Attributes.ANNOTATIONS));
        return member;
    }

    /** The library compares names by identity. */
    private static void setName(GuestThread thread, @Ref long member, String name) {
        Fields.setReference(thread, member, "name", thread.vm().strings().intern(thread, name));
    }

    private static GuestClass typeIn(GuestThread thread, GuestClass owner, String descriptor) {
        return thread.vm().loading().loadType(thread, owner.loader(), descriptor);
    }
}
