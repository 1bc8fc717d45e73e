package dev.belljar.vm.natives.jni;

import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.linking.MethodLookup;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.foreign.Places;
import dev.belljar.vm.natives.reflect.ReflectedMembers;
import dev.belljar.vm.threads.Throwables;

/** The JNI functions on fields. */
final class JniFields {
    private JniFields() {}

    static long find(JniEnv env, long handle, long nameAddress, long descriptorAddress, boolean isStatic) {
        GuestClass type = env.type(handle);
        String name = JniStrings.decode(nameAddress);
        String descriptor = JniStrings.decode(descriptorAddress);
        env.vm.initializer().initialize(env.thread, type);
        GuestField field = MethodLookup.findField(type, name, descriptor);
        for (GuestClass above = type.superclass();
                field != null && field.isStatic() != isStatic && above != null;
                above = above.superclass()) {
            field = MethodLookup.findField(above, name, descriptor);
        }
        if (field == null || field.isStatic() != isStatic) {
            throw Throwables.create(
                    env.thread, "java/lang/NoSuchFieldError", isStatic ? name : type + "." + name + " " + descriptor);
        }
        return env.runtime.ids().idOf(field);
    }

    static long fromReflected(JniEnv env, long handle) {
        long reflected = env.instance(handle, env.vm.bootClass(env.thread, "java/lang/reflect/Field"));
        GuestField field = ReflectedMembers.fieldOf(env.thread, reflected);
        env.vm.initializer().initialize(env.thread, field.owner());
        return env.runtime.ids().idOf(field);
    }

    static long toReflected(JniEnv env, long id) {
        GuestField field = env.runtime.ids().field(id);
        GuestClass owner = field.owner();
        return env.local(ReflectedMembers.newField(
                env.thread, owner, owner.members().fields().indexOf(field)));
    }

    static long get(JniEnv env, char kind, long handle, long id, boolean isStatic) {
        GuestField field = field(env, kind, id, isStatic);
        long value = field.get(base(env, field, handle));
        return kind == 'L' ? env.local(value) : value;
    }

    static long set(JniEnv env, char kind, long handle, long id, long register, boolean isStatic) {
        GuestField field = field(env, kind, id, isStatic);
        // HotSpot keeps the lowest bit of a boolean here, as the field does.
        long value = kind == 'L' ? env.object(register) : Places.narrow(kind == 'Z' ? 'B' : kind, register);
        field.set(env.thread, base(env, field, handle), value);
        return 0;
    }

    /** A primitive of the wrong type is converted as bits, which is near what a sloppy library gets from HotSpot. */
    private static GuestField field(JniEnv env, char kind, long id, boolean isStatic) {
        GuestField field = env.runtime.ids().field(id);
        if (field.isStatic() != isStatic) {
            throw new Misuse(field + (isStatic ? " is not static" : " is static"));
        }
        if (kind != field.kind() && (kind == 'L' || field.kind() == 'L' || env.checks())) {
            throw new Misuse(field + " has the type " + Descriptors.sourceName(field.descriptor()));
        }
        return field;
    }

    private static @Ref long base(JniEnv env, GuestField field, long handle) {
        return field.isStatic() ? field.staticBase() : env.instance(handle, field.owner());
    }
}
