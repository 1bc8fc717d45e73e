package dev.belljar.vm.metadata;

import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.loading.GuestLoader;
import dev.belljar.vm.loading.GuestModule;
import dev.belljar.vm.natives.binding.Ref;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The classes, methods and strings of the boot image that a VM started from. Guest code runs on their raw memory alone, so
 * the host's object for one is made only when first asked for. Any thread may ask, and always gets the same object. All
 * saved classes belong to the boot loader and are permanent.
 */
public interface SavedMetadata {
    /** For a VM that booted by itself. */
    SavedMetadata NONE = new SavedMetadata() {};

    default @Nullable GuestClass classByShape(int shape) {
        return null;
    }

    /** The classes that have been asked for so far. */
    default List<GuestClass> classesMade() {
        return List.of();
    }

    default @Nullable GuestClass findClass(String name) {
        return null;
    }

    default @Nullable GuestClass primitive(char kind) {
        return null;
    }

    default @Nullable GuestMethod methodById(int id) {
        return null;
    }

    default @Nullable RegisterCode codeOf(GuestMethod method) {
        return null;
    }

    /** What a pool entry of a saved class had resolved to. */
    default @Nullable Object constant(GuestClass type, int poolIndex) {
        return null;
    }

    /** Whether a saved class redeclares the method. */
    default boolean isOverridden(GuestMethod method) {
        return false;
    }

    default @Ref long internedString(String text) {
        return 0;
    }

    /** The module that has this package. It learns of the package's exports only now. */
    default @Nullable GuestModule moduleOf(GuestLoader loader, String packageName) {
        return null;
    }

    default List<String> packagesWithClasses() {
        return List.of();
    }

    /** Does {@link RegisterCode#forgetShapes} for all saved code. */
    default void forgetShapes(BitSet shapeIds) {}
}
