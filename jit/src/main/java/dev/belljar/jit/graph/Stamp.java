package dev.belljar.jit.graph;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.metadata.GuestClass;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a reference.
 *
 * @param type a type that the object is sure to have, unless it is null
 * @param exact whether that is its very class
 */
public record Stamp(@Nullable GuestClass type, boolean exact, boolean nonNull) {
    public static final Stamp ANY = new Stamp(null, false, false);
    public static final Stamp NON_NULL = new Stamp(null, false, true);

    public static Stamp exactly(GuestClass type) {
        return new Stamp(type, true, true);
    }

    public static Stamp of(GuestClass type, boolean nonNull) {
        return new Stamp(type, isLeaf(type), nonNull);
    }

    public static boolean isLeaf(GuestClass type) {
        return type.baseType().is(AccessFlags.FINAL);
    }

    public @Nullable GuestClass exactType() {
        return exact ? type : null;
    }

    /** What is known if both hold. */
    public Stamp and(Stamp other) {
        Stamp sharper = other.type != null && !exact && (type == null || other.exact || other.type.isSubtypeOf(type))
                ? other
                : this;
        return sharper.nonNull || !(nonNull || other.nonNull) ? sharper : new Stamp(sharper.type, sharper.exact, true);
    }

    /** What is known if either holds. */
    public Stamp or(Stamp other) {
        GuestClass common = other.type == null ? null : type;
        while (common != null && !Objects.requireNonNull(other.type).isSubtypeOf(common)) {
            common = common.superclass();
        }
        return new Stamp(common, exact && other.exact && type == other.type, nonNull && other.nonNull);
    }
}
