package dev.belljar.vm.classfile;

import org.jspecify.annotations.Nullable;

/** Words the message of a NullPointerException that the VM threw. */
public final class NullPointerMessage {
    private NullPointerMessage() {}

    public static @Nullable String describe(ClassFile file, MethodInfo method, int bci) {
        return null;
    }
}
