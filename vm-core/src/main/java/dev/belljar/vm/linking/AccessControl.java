package dev.belljar.vm.linking;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.loading.GuestModule;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;

/** Who may use a class or a member (JVMS 5.4.4). */
public final class AccessControl {
    private AccessControl() {}

    public static boolean canAccess(GuestClass from, GuestClass type) {
        GuestClass target = type.baseType();
        if (target.isPrimitive() || from.isInSameRuntimePackage(target)) {
            return true;
        }
        GuestModule module = target.module();
        return target.is(AccessFlags.PUBLIC)
                && from.module().reads(module)
                && module.exports(target.packageName(), from.module());
    }

    /** May load the nest hosts of both classes. The member is declared in {@code owner} and named through {@code referenced}. */
    public static boolean canAccessMember(
            GuestThread thread, GuestClass from, GuestClass referenced, GuestClass owner, int flags) {
        if ((flags & AccessFlags.PUBLIC) != 0 || from == owner) {
            return true;
        }
        if ((flags & AccessFlags.PRIVATE) != 0) {
            return nestHost(thread, from) == nestHost(thread, owner);
        }
        if (from.isInSameRuntimePackage(owner)) {
            return true;
        }
        return (flags & AccessFlags.PROTECTED) != 0
                && !from.isInterface()
                && from.isSubtypeOf(owner)
                && ((flags & AccessFlags.STATIC) != 0 || from.isSubtypeOf(referenced) || referenced.isSubtypeOf(from));
    }

    /** A class whose claim to a nest does not hold is its own host. */
    public static GuestClass nestHost(GuestThread thread, GuestClass type) {
        GuestClass host = type.nestHostIfKnown();
        if (host == null) {
            host = claimedHost(thread, type);
            type.setNestHost(host);
        }
        return host;
    }

    private static GuestClass claimedHost(GuestThread thread, GuestClass type) {
        int index = type.isArray() || type.isPrimitive() ? 0 : type.classFile().nestHostIndex();
        if (index == 0) {
            return type;
        }
        try {
            GuestClass host = Resolver.resolveClass(thread, type, index);
            return !host.isArray()
                            && host.isInSameRuntimePackage(type)
                            && host.classFile().nestMembers().contains(type.name())
                    ? host
                    : type;
        } catch (GuestException e) {
            if (Throwables.isPending(thread, "java/lang/VirtualMachineError")) {
                throw e;
            }
            thread.takePendingException();
            return type;
        }
    }

    static GuestException classDenied(GuestThread thread, GuestClass from, GuestClass type) {
        GuestClass target = type.baseType();
        String message;
        if (target.is(AccessFlags.PUBLIC)) {
            String reason = from.module().reads(target.module())
                    ? target.module() + " does not export "
                            + target.packageName().replace('/', '.') + " to " + from.module()
                    : from.module() + " does not read " + target.module();
            message = "class " + from + " (in " + from.module() + ") cannot access class " + target + " (in "
                    + target.module() + ") because " + reason;
        } else {
            message = "failed to access class " + target + " from class " + from + " (" + whereAre(target, from) + ")";
        }
        return Throwables.create(thread, "java/lang/IllegalAccessError", message);
    }

    static GuestException memberDenied(
            GuestThread thread, GuestClass from, GuestClass owner, int flags, String member) {
        String visibility = (flags & AccessFlags.PRIVATE) != 0
                ? "private "
                : (flags & AccessFlags.PROTECTED) != 0 ? "protected " : "";
        return Throwables.create(
                thread,
                "java/lang/IllegalAccessError",
                "class " + from + " tried to access " + visibility + member + " (" + whereAre(from, owner) + ")");
    }

    /** As HotSpot's messages place a class. */
    public static String whereIs(GuestClass type) {
        return type + " is in " + placeOf(type);
    }

    public static String whereAre(GuestClass one, GuestClass other) {
        return one.module() == other.module()
                ? one + " and " + other + " are in " + placeOf(one)
                : whereIs(one) + "; " + whereIs(other);
    }

    private static String placeOf(GuestClass type) {
        return type.module() + " of loader " + type.loader();
    }
}
