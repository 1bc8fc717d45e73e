package dev.belljar.vm.threads;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Ref;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the guest's {@code StackTraceElement}s. */
public final class StackTraces {
    private static final String ELEMENT = "java/lang/StackTraceElement";

    /** A method, and the bytecode that it has reached. */
    public record Position(GuestMethod method, int bci) {
        /** A line of a stack trace. */
        String line() {
            GuestClass owner = method.owner();
            return "\tat "
                    + new StackTraceElement(
                            owner.javaName(), method.name(), owner.classFile().sourceFile(), method.lineAt(bci))
                    + "\n";
        }
    }

    private StackTraces() {}

    /** The visible frames of the caller or of a stopped thread, as many as a throwable keeps. */
    public static List<Position> capture(GuestThread caller, GuestThread target) {
        return capture(caller, target, Backtraces.MAX_DEPTH);
    }

    /** The classes of the frames stay rooted in the caller's locals. */
    public static List<Position> capture(GuestThread caller, GuestThread target, int maxDepth) {
        List<Position> positions = new ArrayList<>();
        for (Frames frames = new Frames(target); positions.size() < maxDepth && frames.next(); ) {
            if (!frames.method().isHidden()) {
                caller.keep(frames.method().owner().mirror());
                positions.add(new Position(frames.method(), frames.bci()));
            }
        }
        return positions;
    }

    public static @Ref long toGuest(GuestThread thread, List<Position> positions) {
        GuestClass type = thread.vm().bootClass(thread, ELEMENT);
        long array = GuestArrays.newArray(thread, type, positions.size());
        int mark = thread.markLocals();
        for (int i = 0; i < positions.size(); i++) {
            long element = thread.vm().heap().newInstance(thread, type);
            fill(thread, element, positions.get(i).method(), positions.get(i).bci());
            GuestArrays.setReference(thread, array, i, element);
            thread.releaseLocals(mark);
        }
        return array;
    }

    public static void fill(GuestThread thread, @Ref long element, GuestMethod method, int bci) {
        GuestClass owner = method.owner();
        int mark = thread.markLocals();
        Fields.setReference(thread, element, "declaringClassObject", owner.mirror());
        setText(thread, element, "declaringClass", owner.javaName());
        setText(thread, element, "methodName", method.name());
        setText(thread, element, "fileName", owner.classFile().sourceFile());
        setText(thread, element, "moduleName", owner.module().name());
        setText(thread, element, "moduleVersion", owner.module().version());
        Fields.setInt(thread, element, "lineNumber", method.lineAt(bci));
        if (!owner.loader().isBoot()) {
            Fields.setReference(
                    thread,
                    element,
                    "classLoaderName",
                    thread.vm()
                            .bootClass(thread, "java/lang/ClassLoader")
                            .requireField("name")
                            .get(owner.loader().object()));
        }
        thread.releaseLocals(mark);
    }

    private static void setText(GuestThread thread, @Ref long element, String field, @Nullable String text) {
        if (text != null) {
            Fields.setReference(thread, element, field, thread.vm().strings().intern(thread, text));
        }
    }
}
