package dev.belljar.vm.classfile;

import static dev.belljar.vm.classfile.AccessFlags.ABSTRACT;
import static dev.belljar.vm.classfile.AccessFlags.ANNOTATION;
import static dev.belljar.vm.classfile.AccessFlags.BRIDGE;
import static dev.belljar.vm.classfile.AccessFlags.ENUM;
import static dev.belljar.vm.classfile.AccessFlags.FINAL;
import static dev.belljar.vm.classfile.AccessFlags.INTERFACE;
import static dev.belljar.vm.classfile.AccessFlags.NATIVE;
import static dev.belljar.vm.classfile.AccessFlags.PRIVATE;
import static dev.belljar.vm.classfile.AccessFlags.PROTECTED;
import static dev.belljar.vm.classfile.AccessFlags.PUBLIC;
import static dev.belljar.vm.classfile.AccessFlags.STATIC;
import static dev.belljar.vm.classfile.AccessFlags.STRICT;
import static dev.belljar.vm.classfile.AccessFlags.SUPER;
import static dev.belljar.vm.classfile.AccessFlags.SYNCHRONIZED;
import static dev.belljar.vm.classfile.AccessFlags.TRANSIENT;
import static dev.belljar.vm.classfile.AccessFlags.VISIBILITY;
import static dev.belljar.vm.classfile.AccessFlags.VOLATILE;

import java.util.Locale;

/** Which access flags go together (JVMS 4.1, 4.5, 4.6), with HotSpot's allowances for old files. Stateless. */
final class FlagRules {
    private FlagRules() {}

    static boolean isLegalForClass(int flags, int version) {
        if ((flags & INTERFACE) != 0) {
            return has(flags, ABSTRACT, FINAL | sinceJava5(SUPER | ENUM, version));
        }
        return !has(flags, ABSTRACT | FINAL, 0) && has(flags, 0, sinceJava5(ANNOTATION, version));
    }

    static boolean isLegalForField(int flags, boolean inInterface, int version) {
        if (inInterface) {
            int forbidden = PRIVATE | PROTECTED | VOLATILE | TRANSIENT | sinceJava5(ENUM, version);
            return has(flags, PUBLIC | STATIC | FINAL, forbidden);
        }
        return hasOneVisibility(flags) && !has(flags, FINAL | VOLATILE, 0);
    }

    static boolean isLegalForConstructor(int flags, int version) {
        int forbidden = STATIC | FINAL | SYNCHRONIZED | NATIVE | ABSTRACT | sinceJava5(BRIDGE, version);
        return hasOneVisibility(flags) && has(flags, 0, forbidden);
    }

    static boolean isLegalForMethod(int flags, boolean inInterface, int version) {
        int strict = version < Versions.JAVA_17 ? STRICT : 0;
        int notAbstract = STATIC | FINAL | NATIVE | sinceJava5(SYNCHRONIZED | strict, version);
        if (inInterface && version < Versions.JAVA_8) {
            return has(flags, PUBLIC | ABSTRACT, notAbstract | sinceJava5(PRIVATE | PROTECTED, version));
        }
        if (inInterface && ((flags & (PUBLIC | PRIVATE)) == 0 || (flags & (FINAL | NATIVE | SYNCHRONIZED)) != 0)) {
            return false;
        }
        return hasOneVisibility(flags) && ((flags & ABSTRACT) == 0 || has(flags, 0, notAbstract | PRIVATE));
    }

    static String toHex(int flags) {
        return "0x" + Integer.toHexString(flags).toUpperCase(Locale.ROOT);
    }

    private static boolean has(int flags, int required, int forbidden) {
        return (flags & (required | forbidden)) == required;
    }

    private static boolean hasOneVisibility(int flags) {
        return Integer.bitCount(flags & VISIBILITY) <= 1;
    }

    private static int sinceJava5(int flags, int version) {
        return version >= Versions.JAVA_5 ? flags : 0;
    }
}
