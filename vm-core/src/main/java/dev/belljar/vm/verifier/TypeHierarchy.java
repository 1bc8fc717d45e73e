package dev.belljar.vm.verifier;

import dev.belljar.vm.classfile.ClassFile;
import org.jspecify.annotations.Nullable;

/** What the verifier needs to know of other classes. */
@FunctionalInterface
public interface TypeHierarchy {
    /**
     * Loads a class or interface, never an array, through the loader of the class being verified, without linking it.
     * The name of the class being verified must give that class, unless it is hidden. The verifier asks for a class
     * only when HotSpot would, at most once, and lets any exception pass.
     */
    LoadedClass load(String name);

    /** A loaded class. The verifier compares these by identity. */
    interface LoadedClass {
        ClassFile classFile();

        /** Null only for {@code java/lang/Object}, which is also the superclass of every interface. */
        @Nullable
        LoadedClass superclass();

        /** Whether this class has the same defining loader and package as the other. */
        boolean isInSameRuntimePackage(LoadedClass other);
    }
}
