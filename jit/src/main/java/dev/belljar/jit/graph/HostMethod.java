package dev.belljar.jit.graph;

import java.lang.reflect.Method;
import org.objectweb.asm.Type;

/** A static method of the host that compiled code calls. The owner is an internal name. */
public record HostMethod(String owner, String name, String descriptor) {
    /** The one public method of this name. */
    public static HostMethod of(Class<?> owner, String name) {
        for (Method method : owner.getMethods()) {
            if (method.getName().equals(name)) {
                return new HostMethod(Type.getInternalName(owner), name, Type.getMethodDescriptor(method));
            }
        }
        throw new IllegalArgumentException(owner + " has no method " + name);
    }

    @Override
    public String toString() {
        return name;
    }
}
