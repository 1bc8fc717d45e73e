package dev.belljar.vm.threads;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A guest exception as the host sees it. It refers to nothing in the guest.
 *
 * @param trace the exception and its causes with their frames, much as {@code printStackTrace} writes them
 */
public record Thrown(String className, @Nullable String message, String trace) {
    private static final int MAX_CAUSES = 16;
    private static final int MAX_MESSAGE_CHARS = 1 << 16;
    private static final int MAX_TRACE_CHARS = 1 << 20;

    /** Reads the exception's fields, and runs no guest code. */
    public static Thrown of(GuestThread thread, @Ref long exception) {
        return of(thread, exception, Fields.get(thread, exception, "detailMessage"));
    }

    /** Like {@link #of}, but takes the message from {@code getMessage()} unless that throws. */
    public static Thrown asking(GuestThread thread, @Ref long exception) {
        try {
            return of(thread, exception, Calls.invokeVirtual(thread, exception, "getMessage", "()Ljava/lang/String;"));
        } catch (GuestException e) {
            thread.takePendingException();
            return of(thread, exception);
        }
    }

    private static Thrown of(GuestThread thread, @Ref long exception, @Ref long guestMessage) {
        String message = text(thread, guestMessage);
        StringBuilder trace = new StringBuilder();
        append(trace, thread, exception, message);
        Set<Long> seen = new HashSet<>(Set.of(exception));
        for (long cause = Fields.get(thread, exception, "cause");
                cause != 0 && seen.size() <= MAX_CAUSES && seen.add(cause);
                cause = Fields.get(thread, cause, "cause")) {
            append(
                    trace.append("Caused by: "),
                    thread,
                    cause,
                    text(thread, Fields.get(thread, cause, "detailMessage")));
        }
        return new Thrown(thread.vm().classes().of(exception).javaName(), message, trace.toString());
    }

    private static @Nullable String text(GuestThread thread, @Ref long string) {
        String text = GuestStrings.toHostOrNull(thread, string);
        return text == null || text.length() <= MAX_MESSAGE_CHARS ? text : text.substring(0, MAX_MESSAGE_CHARS);
    }

    private static void append(StringBuilder trace, GuestThread thread, @Ref long exception, @Nullable String message) {
        Vm vm = thread.vm();
        trace.append(vm.classes().of(exception).javaName())
                .append(message == null ? "" : ": " + message)
                .append('\n');
        long backtrace = Fields.get(thread, exception, "backtrace");
        for (int i = 0;
                backtrace != 0 && i < Backtraces.depth(vm, backtrace) && trace.length() < MAX_TRACE_CHARS;
                i++) {
            trace.append(new StackTraces.Position(Backtraces.method(vm, backtrace, i), Backtraces.bci(vm, backtrace, i))
                    .line());
        }
    }
}
