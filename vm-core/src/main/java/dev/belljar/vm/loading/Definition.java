package dev.belljar.vm.loading;

import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Ref;
import org.jspecify.annotations.Nullable;

/**
 * A request to make a class from bytes.
 *
 * @param name the internal name that the class must have, or null for any; for a hidden class, the stem of its name
 * @param source where the bytes came from, for the log
 * @param hidden null unless the class is hidden
 */
public record Definition(
        GuestLoader loader,
        @Nullable String name,
        byte[] bytes,
        @Ref long protectionDomain,
        @Nullable String source,
        @Nullable Hidden hidden) {
    /**
     * What sets a hidden class apart.
     *
     * @param nestHost null if the class is to be its own
     * @param strong whether the class lives as long as its loader
     */
    public record Hidden(
            @Nullable GuestClass nestHost,
            boolean strong,
            boolean obeysVmAnnotations,
            @Ref long classData) {}
}
