package dev.belljar.vm.embedding;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.heap.Boxes;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.threads.GuestThread;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The methods of one name that a class offers to the host: all that are not private. It chooses among them as Java would. */
final class Overloads {
    /** A method, with the classes of its parameters. */
    record Choice(GuestMethod method, List<GuestClass> parameters) {}

    private static final int BRIDGE = 0x40;

    private final String description;
    private final List<GuestMethod> methods = new ArrayList<>();
    private final Map<GuestMethod, Choice> resolved = new ConcurrentHashMap<>();

    Overloads(GuestClass type, String name, boolean isStatic) {
        boolean constructs = name.equals(MethodInfo.CONSTRUCTOR);
        description = type + " has no "
                + (constructs ? "constructor" : (isStatic ? "static method " : "instance method ") + name);
        List<GuestClass> owners = new ArrayList<>();
        for (GuestClass owner = type; owner != null; owner = constructs ? null : owner.superclass()) {
            owners.add(owner);
        }
        owners.addAll(isStatic || constructs ? Set.of() : type.allInterfaces());
        Set<String> seen = new HashSet<>();
        for (GuestClass owner : owners) {
            for (GuestMethod method : owner.members().methodsNamed(name)) {
                if (method.isStatic() == isStatic
                        && !method.is(AccessFlags.PRIVATE | BRIDGE)
                        && !method.isSignaturePolymorphic()
                        && seen.add(method.descriptor()
                                .substring(0, method.descriptor().indexOf(')')))) {
                    methods.add(method);
                }
            }
        }
    }

    /** Throws {@link IllegalArgumentException} unless one method is the best. */
    Choice choose(GuestThread thread, Values values, @Nullable Object[] arguments) {
        Choice best = null;
        int fitting = 0;
        for (GuestMethod method : methods) {
            Choice choice = ifFitting(thread, method, values, arguments);
            if (choice != null) {
                fitting++;
                best = best == null || isAsSpecific(choice, best) ? choice : best;
            }
        }
        if (best == null) {
            throw new BadCallException(description + " that takes " + describe(arguments));
        }
        for (int i = 0; fitting > 1 && i < methods.size(); i++) {
            Choice other = ifFitting(thread, methods.get(i), values, arguments);
            if (other != null && !isAsSpecific(best, other)) {
                throw new BadCallException("Both " + best.method.signature() + " and " + other.method.signature()
                        + " take " + describe(arguments));
            }
        }
        return best;
    }

    private @Nullable Choice ifFitting(
            GuestThread thread, GuestMethod method, Values values, @Nullable Object[] arguments) {
        if (method.argumentCount() - (method.isStatic() ? 0 : 1) != arguments.length) {
            return null;
        }
        Choice choice = resolved.get(method);
        if (choice == null) {
            choice = new Choice(method, parametersOf(thread, method));
            resolved.put(method, choice);
        }
        for (int i = 0; i < arguments.length; i++) {
            if (!values.fits(arguments[i], choice.parameters.get(i))) {
                return null;
            }
        }
        return choice;
    }

    private static List<GuestClass> parametersOf(GuestThread thread, GuestMethod method) {
        List<GuestClass> types = new ArrayList<>();
        for (String descriptor : Descriptors.parameterTypes(method.descriptor())) {
            types.add(thread.vm().loading().loadType(thread, method.owner().loader(), descriptor));
        }
        return types;
    }

    private static boolean isAsSpecific(Choice one, Choice other) {
        for (int i = 0; i < one.parameters.size(); i++) {
            GuestClass mine = one.parameters.get(i);
            GuestClass theirs = other.parameters.get(i);
            if (mine.isPrimitive()
                    ? theirs.isPrimitive() && !Boxes.widens(mine.kind(), theirs.kind())
                    : theirs.isPrimitive() || !mine.isSubtypeOf(theirs)) {
                return false;
            }
        }
        return true;
    }

    private static String describe(@Nullable Object[] arguments) {
        List<String> names = new ArrayList<>();
        for (Object argument : arguments) {
            names.add(
                    argument == null
                            ? "null"
                            : argument instanceof Handles.Handle handle
                                    ? handle.className()
                                    : argument.getClass().getTypeName());
        }
        return "(" + String.join(", ", names) + ")";
    }
}
