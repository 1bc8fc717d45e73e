package dev.belljar.jit.runtime;

import dev.belljar.jit.graph.ExitReason;
import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.metadata.GuestClass;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to rebuild the interpreter's frames from the values that an exit has spilled.
 *
 * @param objects the objects that were never allocated, by their numbers
 */
public record ExitPlan(ExitReason reason, FramePlan innermost, int spilledCount, Map<Integer, ObjectPlan> objects) {
    /** Where a value comes from: an index among the spilled values, the value itself, or an object's number. */
    public enum Source {
        SPILLED,
        SPILLED_REFERENCE,
        CONSTANT,
        OBJECT
    }

    /** Values, and the registers or field offsets that they go to. */
    public record Values(int[] places, Source[] sources, long[] payloads) {}

    public record FramePlan(
            RegisterCode code,
            int position,
            Values registers,
            @Nullable FramePlan caller) {}

    /** An object, with the kind of each field. Only an array has a length. */
    public record ObjectPlan(GuestClass type, int length, Values fields, String fieldKinds) {}
}
