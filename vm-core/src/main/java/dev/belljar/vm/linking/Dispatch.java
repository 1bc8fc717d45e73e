package dev.belljar.vm.linking;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Chooses the method that a call runs, or throws the error that says why there is none. */
public final class Dispatch {
    private Dispatch() {}

    /** The target of a virtual or interface call. The answer is left in the receiver's dispatch table. */
    public static GuestMethod select(GuestThread thread, GuestClass receiver, GuestMethod resolved) {
        int known = FastPaths.dispatch(receiver.record(), resolved.id());
        if (known != 0) {
            return thread.vm().methods().byId(known);
        }
        if (!receiver.isSubtypeOf(resolved.owner())) {
            throw Throwables.create(
                    thread,
                    Resolver.INCOMPATIBLE,
                    "Class " + receiver + " does not implement the requested interface " + resolved.owner());
        }
        GuestMethod selected = requireBody(thread, receiver, resolved, MethodLookup.select(receiver, resolved));
        if (resolved.owner().isInterface() && !selected.is(AccessFlags.PUBLIC | AccessFlags.PRIVATE)) {
            throw Throwables.create(thread, "java/lang/IllegalAccessError", "'" + selected.signature() + "'");
        }
        Resolver.constrain(thread, resolved.descriptor(), resolved.owner(), selected.owner(), selected);
        receiver.dispatchTable().put(resolved.id(), selected.id());
        return selected;
    }

    /** The target of {@code invokespecial} in the given class (JVMS 6.5). */
    public static GuestMethod selectSpecial(
            GuestThread thread, GuestClass caller, GuestClass referenced, GuestMethod resolved) {
        GuestClass start = referenced;
        GuestMethod selected = resolved;
        if (!resolved.isConstructor()
                && !referenced.isInterface()
                && caller != referenced
                && caller.isSubtypeOf(referenced)) {
            start = Objects.requireNonNull(caller.superclass());
            selected = Objects.requireNonNull(MethodLookup.find(start, resolved.name(), resolved.descriptor()));
            if (selected.isStatic()) {
                throw Throwables.create(
                        thread, Resolver.INCOMPATIBLE, "Expecting non-static method '" + selected.signature() + "'");
            }
            Resolver.constrain(thread, resolved.descriptor(), caller, selected.owner(), selected);
        }
        boolean inherited = selected.owner().isInterface() && selected.owner() != start;
        return requireBody(
                thread,
                start,
                resolved,
                inherited && MethodLookup.defaultMethods(start, resolved).size() != 1 ? null : selected);
    }

    private static GuestMethod requireBody(
            GuestThread thread, GuestClass receiver, GuestMethod resolved, @Nullable GuestMethod selected) {
        if (selected != null && !selected.isAbstract()) {
            return selected;
        }
        List<GuestMethod> defaults = MethodLookup.defaultMethods(receiver, resolved);
        if (selected == null && defaults.size() > 1) {
            StringBuilder message = new StringBuilder("Conflicting default methods:");
            for (GuestMethod method : defaults) {
                message.append(' ').append(method.owner().name()).append('.').append(method.name());
            }
            throw Throwables.create(thread, Resolver.INCOMPATIBLE, message.toString());
        }
        GuestClass owner = resolved.owner();
        throw Throwables.create(
                thread,
                "java/lang/AbstractMethodError",
                "Receiver class " + receiver + " does not define or inherit an implementation of the resolved method '"
                        + (resolved.isAbstract() ? "abstract " : "")
                        + GuestMethod.signature("", resolved.name(), resolved.descriptor()) + "' of "
                        + (owner.isInterface()
                                ? "interface "
                                : owner.is(AccessFlags.ABSTRACT) ? "abstract class " : "class ")
                        + owner + ".");
    }
}
