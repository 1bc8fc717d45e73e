package dev.belljar.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that the host does for a guest. See {@link BelljarBuilder#hostFunction}. */
@FunctionalInterface
public interface HostFunction {
    /**
     * Runs on the guest's calling thread, perhaps on several at once, and may call back into the guest. The guest chooses
     * the number and the types of the arguments. It sees an exception as a {@code RuntimeException} with the same message.
     */
    @Nullable
    Object call(List<@Nullable Object> arguments);
}
