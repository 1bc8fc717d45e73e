package dev.belljar.vm.heap;

import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.Objects;

/** Fields of guest objects by name, for natives. A reference that is read is rooted in the thread's locals. */
public final class Fields {
    private Fields() {}

    /** The value of a field of any type, in slot form. */
    public static long get(GuestThread thread, @Ref long object, String name) {
        return find(thread, object, name).get(object);
    }

    public static void set(GuestThread thread, @Ref long object, String name, long value) {
        find(thread, object, name).set(thread, object, value);
    }

    public static int getInt(GuestThread thread, @Ref long object, String name) {
        return (int) get(thread, object, name);
    }

    public static long getLong(GuestThread thread, @Ref long object, String name) {
        return get(thread, object, name);
    }

    public static boolean getBoolean(GuestThread thread, @Ref long object, String name) {
        return get(thread, object, name) != 0;
    }

    public static @Ref long getReference(GuestThread thread, @Ref long object, String name) {
        return thread.keep(get(thread, object, name));
    }

    public static void setInt(GuestThread thread, @Ref long object, String name, int value) {
        set(thread, object, name, value);
    }

    public static void setLong(GuestThread thread, @Ref long object, String name, long value) {
        set(thread, object, name, value);
    }

    public static void setBoolean(GuestThread thread, @Ref long object, String name, boolean value) {
        set(thread, object, name, value ? 1 : 0);
    }

    public static void setReference(GuestThread thread, @Ref long object, String name, @Ref long value) {
        set(thread, object, name, value);
    }

    public static long getStatic(GuestClass owner, String name) {
        GuestField field = owner.requireField(name);
        return field.get(field.staticBase());
    }

    public static void setStatic(GuestThread thread, GuestClass owner, String name, long value) {
        GuestField field = owner.requireField(name);
        field.set(thread, field.staticBase(), value);
    }

    public static int getStaticInt(GuestThread thread, GuestClass owner, String name) {
        return (int) getStatic(owner, name);
    }

    public static @Ref long getStaticReference(GuestThread thread, GuestClass owner, String name) {
        return thread.keep(getStatic(owner, name));
    }

    /** A guest's subclass may declare a field of the same name, which must never be taken for the JDK's. */
    private static GuestField find(GuestThread thread, @Ref long object, String name) {
        if (object == 0) {
            throw Throwables.nullPointer(thread);
        }
        GuestClass type = thread.vm().classes().of(object);
        while (!type.loader().isTrusted()) {
            type = Objects.requireNonNull(type.superclass());
        }
        return type.requireField(name);
    }
}
