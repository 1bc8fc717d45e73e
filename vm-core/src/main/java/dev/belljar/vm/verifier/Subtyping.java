package dev.belljar.vm.verifier;

import dev.belljar.vm.verifier.TypeHierarchy.LoadedClass;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Assignability (JVMS 4.10.1.2) and the merging of types (4.10.2.2). Names decide wherever they can, so that a class is
 * loaded only if HotSpot loads it. Every class fits every interface: the VM checks those at run time.
 */
final class Subtyping {
    private final TypeTable types;
    private final TypeHierarchy hierarchy;
    private final Budget budget;
    private @Nullable LoadedClass[] loaded = new LoadedClass[0];

    /** Whether the rules are those of HotSpot's verifier for old files, which differ in a few corners. */
    boolean inferring;

    Subtyping(TypeTable types, TypeHierarchy hierarchy, Budget budget) {
        this.types = types;
        this.hierarchy = hierarchy;
        this.budget = budget;
    }

    LoadedClass load(int classType) {
        int number = Types.payload(classType);
        LoadedClass found = number < loaded.length ? loaded[number] : null;
        if (found == null) {
            found = hierarchy.load(types.nameOf(classType));
            remember(classType, found);
        }
        return found;
    }

    void remember(int classType, LoadedClass found) {
        int number = Types.payload(classType);
        if (number >= loaded.length) {
            loaded = Arrays.copyOf(loaded, 2 * number + 16);
        }
        loaded[number] = found;
    }

    boolean isAssignable(int from, int to) {
        if (from == to || to == Types.TOP) {
            return true;
        }
        if (!Types.isNamed(to) || !Types.isInitialized(from)) {
            return false;
        }
        if (from == Types.NULL || to == types.object) {
            return true;
        }
        if (Types.isArray(to)) {
            budget.spend(1);
            return haveReferenceComponents(from, to) && isAssignable(types.componentOf(from), types.componentOf(to));
        }
        if (Types.isArray(from)) {
            return isArrayAssignableToClass(from, to);
        }
        LoadedClass target = load(to);
        return target.classFile().isInterface() || isSubclass(load(from), target);
    }

    private boolean isArrayAssignableToClass(int array, int to) {
        String name = types.nameOf(to);
        if (name.equals("java/lang/Cloneable") || name.equals("java/io/Serializable")) {
            return true;
        }
        if (inferring && Types.isNamed(types.componentOf(array))) {
            return false;
        }
        // The old verifier takes an array of primitives for an Object, which fits every interface.
        return load(to).classFile().isInterface() && inferring;
    }

    private boolean haveReferenceComponents(int first, int second) {
        return Types.isArray(first)
                && Types.isArray(second)
                && Types.isNamed(types.componentOf(first))
                && Types.isNamed(types.componentOf(second));
    }

    boolean isSubclass(LoadedClass from, LoadedClass to) {
        for (LoadedClass at = from; at != null; at = at.superclass()) {
            budget.spend(1);
            if (at == to) {
                return true;
            }
        }
        return false;
    }

    /** Whether a proper superclass of the class being verified has this type's name. */
    boolean namesSuperclass(int type) {
        String name = types.nameOf(type);
        for (LoadedClass at = load(types.current).superclass(); at != null; at = at.superclass()) {
            budget.spend(1);
            if (at.classFile().name().equals(name)) {
                return true;
            }
        }
        return false;
    }

    /** The type of a slot that was known to hold one type and now receives another; top if they share none. */
    int merge(int arriving, int known) {
        if (isAssignable(arriving, known)) {
            return known;
        }
        if (!Types.isInitialized(arriving) || !Types.isInitialized(known)) {
            return Types.TOP;
        }
        if (known == Types.NULL || arriving == types.object) {
            return arriving;
        }
        if (haveReferenceComponents(arriving, known)) {
            return types.arrayOf(merge(types.componentOf(arriving), types.componentOf(known)));
        }
        return Types.isArray(arriving) || Types.isArray(known) ? types.object : commonSuperclass(arriving, known);
    }

    private int commonSuperclass(int first, int second) {
        LoadedClass other = load(second);
        for (LoadedClass at = load(first); at != null; at = at.superclass()) {
            if (isSubclass(other, at)) {
                return at == load(first) ? first : typeOfSuperclass(at);
            }
        }
        return types.object;
    }

    /**
     * A superclass from another loader may have a name that means a different class here. Such a name would claim too
     * much for the value, so the search goes on upwards.
     */
    private int typeOfSuperclass(LoadedClass superclass) {
        for (LoadedClass at = superclass; at != null; at = at.superclass()) {
            int type = at == load(types.current)
                    ? types.current
                    : types.named(at.classFile().name());
            if (type == types.object || load(type) == at) {
                return type;
            }
        }
        return types.object;
    }
}
