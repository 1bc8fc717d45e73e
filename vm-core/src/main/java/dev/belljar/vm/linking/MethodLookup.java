package dev.belljar.vm.linking;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.code.Ops;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.metadata.GuestMethod;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Searches a class and its supertypes for members. It loads nothing and throws nothing, so any host thread may use it. */
public final class MethodLookup {
    private MethodLookup() {}

    /** The search of JVMS 5.4.3.3 for a class, or of 5.4.3.4 for an interface. */
    public static @Nullable GuestMethod find(GuestClass type, String name, String descriptor) {
        for (GuestClass current = type; current != null; current = current.superclass()) {
            GuestMethod method = declaredIn(current, name, descriptor);
            if (method != null
                    && (current == type
                            || !type.isInterface()
                            || (method.is(AccessFlags.PUBLIC) && !method.isStatic()))) {
                return method;
            }
        }
        List<GuestMethod> candidates = maximallySpecific(type, name, descriptor);
        List<GuestMethod> concrete = concreteAmong(candidates);
        return concrete.size() == 1 ? concrete.getFirst() : candidates.isEmpty() ? null : candidates.getFirst();
    }

    private static @Nullable GuestMethod declaredIn(GuestClass type, String name, String descriptor) {
        if (type.hasPolymorphicMethods()) {
            List<GuestMethod> named = type.members().methodsNamed(name);
            if (named.size() == 1 && named.getFirst().isSignaturePolymorphic()) {
                return type.members().synthesize(named.getFirst(), erase(descriptor));
            }
        }
        return type.members().method(name, descriptor);
    }

    /** The descriptor with every reference as Object and every small integer as int. */
    private static String erase(String descriptor) {
        StringBuilder erased = new StringBuilder("(");
        String kinds = Descriptors.parameterKinds(descriptor);
        for (int i = 0; i < kinds.length(); i++) {
            erased.append(erase(kinds.charAt(i)));
        }
        return erased.append(')')
                .append(erase(Descriptors.returnKind(descriptor)))
                .toString();
    }

    private static String erase(char kind) {
        return kind == 'L' ? "Ljava/lang/Object;" : String.valueOf(Ops.registerKind(kind));
    }

    /** JVMS 5.4.3.2. */
    public static @Nullable GuestField findField(GuestClass type, String name, String descriptor) {
        Set<GuestClass> searched = new HashSet<>();
        GuestField field = null;
        for (GuestClass current = type; field == null && current != null; current = current.superclass()) {
            field = fieldOfTypeOrInterfaces(current, name, descriptor, searched);
        }
        return field;
    }

    /** The paths to an interface can double with each level, so each is searched once. */
    private static @Nullable GuestField fieldOfTypeOrInterfaces(
            GuestClass type, String name, String descriptor, Set<GuestClass> searched) {
        GuestField field = type.members().field(name, descriptor);
        for (int i = 0; field == null && i < type.interfaces().size(); i++) {
            GuestClass implemented = type.interfaces().get(i);
            if (searched.add(implemented)) {
                field = fieldOfTypeOrInterfaces(implemented, name, descriptor, searched);
            }
        }
        return field;
    }

    /** The method that a virtual or interface call runs on this receiver (JVMS 5.4.6). It may be abstract. */
    public static @Nullable GuestMethod select(GuestClass receiver, GuestMethod resolved) {
        if (resolved.isPrivate()) {
            return resolved;
        }
        for (GuestClass current = receiver; current != null; current = current.superclass()) {
            GuestMethod method = current.members().method(resolved.name(), resolved.descriptor());
            if (method != null && (method == resolved || overrides(method, resolved))) {
                return method;
            }
        }
        List<GuestMethod> defaults = defaultMethods(receiver, resolved);
        return defaults.size() == 1 ? defaults.getFirst() : null;
    }

    /** The maximally specific superinterface methods that have a body. */
    static List<GuestMethod> defaultMethods(GuestClass type, GuestMethod like) {
        return concreteAmong(maximallySpecific(type, like.name(), like.descriptor()));
    }

    /**
     * JVMS 5.4.5, with the rule that lets a package-private method be overridden through a wider one between. The first
     * wider method of any such chain overrides directly, so one step between is enough.
     */
    private static boolean overrides(GuestMethod method, GuestMethod overridden) {
        if (overridesDirectly(method, overridden)) {
            return true;
        }
        for (GuestClass between = method.owner().superclass();
                between != null && between != overridden.owner();
                between = between.superclass()) {
            GuestMethod middle = between.members().method(method.name(), method.descriptor());
            if (middle != null && overridesDirectly(method, middle) && overridesDirectly(middle, overridden)) {
                return true;
            }
        }
        return false;
    }

    public static boolean overridesDirectly(GuestMethod method, GuestMethod overridden) {
        return !method.is(AccessFlags.PRIVATE | AccessFlags.STATIC)
                && !overridden.is(AccessFlags.PRIVATE | AccessFlags.STATIC)
                && (overridden.is(AccessFlags.PUBLIC | AccessFlags.PROTECTED)
                        || method.owner().isInSameRuntimePackage(overridden.owner()));
    }

    private static List<GuestMethod> maximallySpecific(GuestClass type, String name, String descriptor) {
        List<GuestMethod> declared = new ArrayList<>();
        for (GuestClass implemented : type.allInterfaces()) {
            GuestMethod method = implemented.members().method(name, descriptor);
            if (method != null && !method.is(AccessFlags.PRIVATE | AccessFlags.STATIC)) {
                declared.add(method);
            }
        }
        List<GuestMethod> specific = new ArrayList<>();
        for (GuestMethod method : declared) {
            boolean shadowed = false;
            for (GuestMethod other : declared) {
                shadowed |= other != method && other.owner().isSubtypeOf(method.owner());
            }
            if (!shadowed) {
                specific.add(method);
            }
        }
        return specific;
    }

    private static List<GuestMethod> concreteAmong(List<GuestMethod> methods) {
        List<GuestMethod> concrete = new ArrayList<>();
        for (GuestMethod method : methods) {
            if (!method.isAbstract()) {
                concrete.add(method);
            }
        }
        return concrete;
    }
}
