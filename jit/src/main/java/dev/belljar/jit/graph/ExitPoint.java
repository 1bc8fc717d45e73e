package dev.belljar.jit.graph;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** A way back to the interpreter. Guards share one for as long as nothing has happened that cannot be done again. */
public final class ExitPoint {
    /** Stands for the number of times that a virtual object is locked, among the offsets of its fields. */
    public static final int LOCK_COUNT = -1;

    public final State state;
    public final ExitReason reason;
    /** The bytecodes that have run and are not yet taken from the thread's fuel. */
    public final int unpaidFuel;
    /** The fields of each virtual object that the frames can reach, by offset. A missing field is 0. */
    public final Map<Node, Map<Integer, Node>> virtualObjects = new LinkedHashMap<>(0);

    public ExitPoint(State state, ExitReason reason, int unpaidFuel) {
        this.unpaidFuel = unpaidFuel;
        this.state = state;
        this.reason = reason;
    }

    /** The same place, for another reason. */
    public ExitPoint because(ExitReason newReason) {
        ExitPoint copy = new ExitPoint(state, newReason, unpaidFuel);
        copy.virtualObjects.putAll(virtualObjects);
        return copy;
    }

    /** Visits each value that exists at run time, some more than once. */
    public void forEachValue(Consumer<Node> visitor) {
        for (State frame = state; frame != null; frame = frame.caller) {
            for (int i = 0; i < frame.registers.length; i++) {
                visitIfReal(frame.value(i), visitor);
            }
        }
        if (!virtualObjects.isEmpty()) {
            for (Map<Integer, Node> fields : virtualObjects.values()) {
                for (Node field : fields.values()) {
                    visitIfReal(field.current(), visitor);
                }
            }
        }
    }

    private static void visitIfReal(Node value, Consumer<Node> visitor) {
        if (!value.virtual) {
            visitor.accept(value);
        }
    }
}
