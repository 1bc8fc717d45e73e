package dev.belljar.vm.natives.binding;

import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;

/** Turns the checked host exceptions of natives into guest exceptions. */
public final class NativeFailures {
    private NativeFailures() {}

    /** The guest gets the nearest public class of the JDK, with the same message. */
    public static GuestException translate(GuestThread thread, Exception failure) {
        Class<?> type = failure.getClass();
        while (!type.getName().startsWith("java.") || !java.lang.reflect.Modifier.isPublic(type.getModifiers())) {
            type = type.getSuperclass();
        }
        return Throwables.create(thread, type.getName().replace('.', '/'), failure.getMessage());
    }
}
