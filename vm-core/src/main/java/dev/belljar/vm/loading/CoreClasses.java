package dev.belljar.vm.loading;

import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.metadata.InjectedFields;
import dev.belljar.vm.threads.GuestThread;

/** The classes without which no mirror, string or array can be made. They are loaded before any of those exists. */
public final class CoreClasses {
    private static final String PRIMITIVE_KINDS = "ZBCSIFJDV";

    private final GuestClass object;
    private final GuestClass mirrorClass;
    private final GuestClass string;
    private final GuestClass[] primitives = new GuestClass[PRIMITIVE_KINDS.length()];
    private final GuestField mirrorShape;
    private final GuestField stringValue;
    private final GuestField stringCoder;

    public CoreClasses(GuestThread thread) {
        ClassLoading loading = thread.vm().loading();
        object = loading.load(thread, loading.bootLoader(), "java/lang/Object");
        mirrorClass = loading.load(thread, loading.bootLoader(), "java/lang/Class");
        string = loading.load(thread, loading.bootLoader(), "java/lang/String");
        for (int i = 0; i < primitives.length; i++) {
            primitives[i] = loading.definePrimitive(thread, PRIMITIVE_KINDS.charAt(i));
        }
        loading.arrayOf(thread, object);
        loading.arrayOf(thread, primitive('J'));
        mirrorShape = mirrorClass.requireField(InjectedFields.ID);
        stringValue = string.requireField("value");
        stringCoder = string.requireField("coder");
    }

    public GuestClass object() {
        return object;
    }

    /** {@code java.lang.Class}. */
    public GuestClass mirrorClass() {
        return mirrorClass;
    }

    public GuestClass string() {
        return string;
    }

    /** The type for one of {@code ZBCSIFJDV}. */
    public GuestClass primitive(char kind) {
        return primitives[PRIMITIVE_KINDS.indexOf(kind)];
    }

    public GuestField mirrorShape() {
        return mirrorShape;
    }

    public GuestField stringValue() {
        return stringValue;
    }

    public GuestField stringCoder() {
        return stringCoder;
    }
}
