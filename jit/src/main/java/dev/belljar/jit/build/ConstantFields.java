package dev.belljar.jit.build;

import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import java.util.Set;

/** Says which fields never change, so that reading one from a constant gives a constant. */
final class ConstantFields {
    private static final Set<String> PACKAGES_WITH_TRUSTED_FINALS = Set.of(
            "java/lang",
            "java/lang/invoke",
            "java/lang/reflect",
            "sun/invoke",
            "jdk/internal/reflect",
            "jdk/internal/foreign",
            "jdk/internal/foreign/layout");

    private ConstantFields() {}

    static boolean isCallSiteTarget(GuestField field) {
        return field.name().equals("target") && field.owner().name().equals("java/lang/invoke/CallSite");
    }

    /** Whether the field keeps the value that it has once its object or class is initialised. */
    static boolean isFixed(GuestField field) {
        GuestClass owner = field.owner();
        if (!field.isFinal() || isCallSiteTarget(field)) {
            return false;
        }
        if (field.isStatic()) {
            // The library sets the standard streams through natives.
            return !owner.name().equals("java/lang/System");
        }
        return field.isTrustedFinal()
                || (owner.loader().isBoot()
                        && (PACKAGES_WITH_TRUSTED_FINALS.contains(owner.packageName())
                                || owner.name().contains("FieldUpdater$")));
    }
}
