package dev.belljar.jit.build;

import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.metadata.GuestMethod;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Decides which calls to inline.
 *
 * @param nodeBudget the graph's size past which only the smallest methods are inlined
 * @param minFrequency how often a call must run, for each run of the compiled method, to be worth a large callee
 * @param compiledBytes the size of a method's own compiled code, or 0 if it has none
 */
public record InliningPolicy(int nodeBudget, double minFrequency, ToIntFunction<GuestMethod> compiledBytes) {
    private static final int TRIVIAL_BYTES = 12;
    private static final int SMALL_BYTES = 40;
    private static final int HOT_BYTES = 400;
    private static final int LARGE_COMPILED_BYTES = 2000;
    private static final int LOOP_FREQUENCY = 4;
    private static final int MAX_DEPTH = 15;
    private static final int MAX_FORCED_DEPTH = 60;
    private static final int MAX_RECURSION = 2;

    /** Why the call is not to be inlined, or null if it is. */
    @Nullable
    String objection(GuestMethod callee, Frame caller, double frequency, Builder builder) {
        RegisterCode code = callee.registerCodeIfDecoded();
        if (code == null || code.invocations() == 0) {
            return callee.isNative() ? "native" : "never interpreted";
        }
        if (callee.hasVmAnnotation("Ljdk/internal/vm/annotation/DontInline;")) {
            return "marked DontInline";
        }
        int bytes = code.bytecode().length();
        int graphSize = builder.size();
        int budget = builder.graph.stretch(nodeBudget);
        boolean forced = callee.hasVmAnnotation("Ljdk/internal/vm/annotation/ForceInline;");
        if (caller.depth >= MAX_FORCED_DEPTH || graphSize > 3 * budget + 100) {
            return "too deep or too large";
        }
        if (forced) {
            return null;
        }
        int recursion = 0;
        int depth = 0;
        for (Frame frame = caller; frame != null; frame = frame.caller) {
            recursion += frame.code == code ? 1 : 0;
            depth += frame.code.method().isHidden() ? 0 : 1;
        }
        if (recursion > MAX_RECURSION || depth > MAX_DEPTH) {
            return recursion > MAX_RECURSION ? "recursive" : "too deep";
        }
        if (bytes <= TRIVIAL_BYTES) {
            return null;
        }
        if (graphSize > (bytes <= SMALL_BYTES || frequency >= LOOP_FREQUENCY ? budget + budget / 2 : budget)) {
            return "out of budget";
        }
        if (frequency < (bytes <= SMALL_BYTES ? minFrequency / 16 : minFrequency)) {
            return "too rare";
        }
        return bytes > HOT_BYTES
                ? "too long"
                : compiledBytes.applyAsInt(callee) > LARGE_COMPILED_BYTES ? "compiled to large code" : null;
    }
}
