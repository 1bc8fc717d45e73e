// modes: comp stress
// Checks walks that span many batches, nest in each other and start from a hot method.
import java.lang.StackWalker.*;
import java.util.*;
import java.util.function.Supplier;

public class StackWalks {
    static final StackWalker WALKER = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);

    static <T> T below(int depth, Supplier<T> action) {
        return depth == 0 ? action.get() : below(depth - 1, action);
    }

    static class Callee {
        static Class<?> caller() {
            return WALKER.getCallerClass();
        }
    }

    public static void main(String[] args) throws Exception {
        for (int depth = 0; depth < 70; depth++)
            System.out.print(below(depth, () -> WALKER.walk(frames -> frames.count())) + " ");
        System.out.println(""
                + below(
                        20,
                        () -> WALKER.walk(outer -> outer.map(frame -> frame.getMethodName()
                                        + WALKER.walk(inner -> inner.filter(
                                                        f -> f.getMethodName().equals("below"))
                                                .count()))
                                .toList())));
        System.out.println(""
                + below(
                        1,
                        () -> WALKER.walk(
                                frames -> frames.map(f -> f + " " + f.getDescriptor() + " " + f.getByteCodeIndex())
                                        .toList())));
        System.out.println(""
                + below(
                        1,
                        () -> StackWalker.getInstance(Option.DROP_METHOD_INFO)
                                .walk(frames ->
                                        frames.map(StackFrame::getClassName).toList())));
        Iterator<StackFrame> escaped = below(30, () -> WALKER.walk(frames -> frames.iterator()));
        try {
            escaped.next();
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage());
        }
        Set<Class<?>> callers = new HashSet<>();
        for (int i = 0; i < 20_000; i++) callers.add(Callee.caller());
        System.out.println(
                callers + " " + Callee.class.getDeclaredMethod("caller").invoke(null));
    }
}
