package dev.belljar.vm.linking;

import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.classfile.Versions;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.metadata.GuestMethod;
import org.jspecify.annotations.Nullable;

/** The checks that a bytecode makes of the field that it has resolved (JVMS 6.5). */
public final class FieldAccessRules {

    private FieldAccessRules() {}

    /** Why the method may not use this opcode on the field, or null if it may. */
    public static @Nullable String problem(GuestMethod method, int opcode, GuestField field) {
        boolean wantsStatic = opcode <= Bytecodes.PUTSTATIC;
        String kind = wantsStatic ? "static" : "non-static";
        if (field.isStatic() != wantsStatic) {
            return "Expected " + kind + " field " + field;
        }
        if (!field.isFinal() || opcode == Bytecodes.GETSTATIC || opcode == Bytecodes.GETFIELD) {
            return null;
        }
        String initializer = wantsStatic ? MethodInfo.CLASS_INITIALIZER : MethodInfo.CONSTRUCTOR;
        if (field.owner() != method.owner()) {
            return "Update to " + kind + " final field " + field + " attempted from a different class ("
                    + method.owner() + ") than the field's declaring class";
        }
        if (!method.name().equals(initializer) && method.owner().classFile().majorVersion() >= Versions.JAVA_9) {
            return "Update to " + kind + " final field " + field + " attempted from a different method ("
                    + method.name() + ") than the initializer method " + initializer + " ";
        }
        return null;
    }
}
