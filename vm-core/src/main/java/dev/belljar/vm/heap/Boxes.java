package dev.belljar.vm.heap;

import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.util.List;

/** The guest's wrapper objects. Values are in slot form, and a kind is one of {@code ZBCSIFJDL}. */
public final class Boxes {
    private static final String KINDS = "ZBCSIFJD";
    private static final List<String> CLASSES = List.of(
            "java/lang/Boolean",
            "java/lang/Byte",
            "java/lang/Character",
            "java/lang/Short",
            "java/lang/Integer",
            "java/lang/Float",
            "java/lang/Long",
            "java/lang/Double");

    /** Each of these kinds widens to all that follow it (JLS 5.1.2). */
    private static final String WIDENING_ORDER = "BSIJFD";

    private Boxes() {}

    /** A new wrapper, rooted in the thread's locals. A reference stands for itself, and void is null. */
    public static @Ref long box(GuestThread thread, char kind, long value) {
        if (kind == 'L' || kind == 'V') {
            return kind == 'L' ? value : 0;
        }
        GuestClass type = thread.vm().bootClass(thread, CLASSES.get(KINDS.indexOf(kind)));
        long box = thread.vm().heap().newInstance(thread, type);
        type.requireField("value").set(thread, box, value);
        return box;
    }

    /** The kind that instances of the class wrap, or {@code L} if it is not a wrapper. */
    public static char wrappedKind(GuestClass type) {
        int index = type.loader().isBoot() ? CLASSES.indexOf(type.name()) : -1;
        return index < 0 ? 'L' : KINDS.charAt(index);
    }

    public static long unbox(GuestThread thread, @Ref long box) {
        return Fields.get(thread, box, "value");
    }

    /** Whether the kinds are the same primitive one, or the first widens to the second. */
    public static boolean widens(char from, char to) {
        int rank = WIDENING_ORDER.indexOf(from == 'C' ? 'S' : from);
        return from == to ? from != 'L' : rank >= 0 && rank < WIDENING_ORDER.indexOf(to);
    }

    public static long widen(char from, char to, long value) {
        if (from == to) {
            return value;
        }
        return switch (to) {
            case 'F' -> Float.floatToRawIntBits((float) value);
            case 'D' ->
                Double.doubleToRawLongBits(from == 'F' ? (double) Float.intBitsToFloat((int) value) : (double) value);
            default -> value;
        };
    }
}
