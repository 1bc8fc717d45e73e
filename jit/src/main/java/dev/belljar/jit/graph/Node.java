package dev.belljar.jit.graph;

import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.code.Scope;
import dev.belljar.vm.metadata.GuestClass;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One operation, and the value that it gives. A node that has been replaced forwards to its replacement. */
public final class Node {
    public final int id;
    public final Op op;
    /** One of {@code IJFDL}, or {@code V}. */
    public final char kind;

    private Node[] inputs;
    private @Nullable Node replacement;

    public long value;
    public @Nullable Object data;
    public @Nullable Block block;
    public @Nullable ExitPoint exit;
    /** Where a safepoint is, for stack traces. */
    public @Nullable Scope scope;

    /** For a safepoint, a return or a throw: the bytecodes that have run and are not yet taken from the thread's fuel. */
    public int unpaidFuel;

    public Stamp stamp = Stamp.ANY;
    /** For a store of a reference: whether the collector must hear of it. */
    public boolean needsBarrier;
    /** For an allocation: whether it has been dropped, so that exits must make the object. */
    public boolean virtual;

    Node(int id, Op op, char kind, Node[] inputs) {
        this.id = id;
        this.op = op;
        this.kind = kind;
        this.inputs = inputs;
    }

    public Node with(long newValue, @Nullable Object newData) {
        value = newValue;
        data = newData;
        return this;
    }

    public int inputCount() {
        return inputs.length;
    }

    public Node input(int index) {
        Node input = inputs[index];
        return input.replacement == null ? input : (inputs[index] = input.current());
    }

    public Node lastInput() {
        return input(inputs.length - 1);
    }

    public void setInput(int index, Node input) {
        inputs[index] = input;
    }

    public void addInput(Node input) {
        inputs = Arrays.copyOf(inputs, inputs.length + 1);
        inputs[inputs.length - 1] = input;
    }

    public void removeInput(int index) {
        Node[] rest = Arrays.copyOf(inputs, inputs.length - 1);
        System.arraycopy(inputs, index + 1, rest, index, rest.length - index);
        inputs = rest;
    }

    public Node current() {
        Node node = this;
        while (node.replacement != null) {
            node = node.replacement;
        }
        return node;
    }

    public void replaceWith(Node other) {
        replacement = other;
    }

    public boolean isReplaced() {
        return replacement != null;
    }

    public boolean isConstant() {
        return op == Op.CONSTANT;
    }

    public boolean is(long constant) {
        return op == Op.CONSTANT && value == constant;
    }

    public boolean isArithmetic(int bytecode) {
        return op == Op.ARITHMETIC && value == bytecode;
    }

    public boolean isAllocation() {
        return op == Op.NEW || op == Op.NEW_ARRAY;
    }

    /** Whether an equal node that dominates this one can stand in for it. */
    public boolean isRepeatable() {
        return op.effect == Op.Effect.PURE
                || op == Op.GUARD
                || (op == Op.LOAD && access().location() == Access.IMMUTABLE);
    }

    /** Whether the node may go if nothing uses its value. */
    public boolean isRemovable() {
        return op.effect == Op.Effect.PURE || op.effect == Op.Effect.PINNED || (op == Op.LOAD && !access().ordered());
    }

    /** Whether memory that was read before the node must be read again after it, whatever its location. */
    public boolean clobbersMemory() {
        return switch (op) {
            case LOAD -> access().ordered();
            case STORE -> access().ordered() || access().location() == Access.ANYWHERE;
            case LEAF_CALL, STAGED_LOOP, LOCK, UNLOCK -> true;
            default -> op.effect == Op.Effect.CALLS;
        };
    }

    /** The index of a load or a store, if it has one. */
    public @Nullable Node index() {
        return inputs.length == (op == Op.LOAD ? 2 : 3) ? input(1) : null;
    }

    public Block block() {
        return Objects.requireNonNull(block);
    }

    public <T> T data(Class<T> type) {
        return type.cast(Objects.requireNonNull(data));
    }

    public Access access() {
        return data(Access.class);
    }

    public Condition condition() {
        return data(Condition.class);
    }

    /** The class that an allocation makes. */
    public GuestClass type() {
        return data(GuestClass.class);
    }

    /** Visits the inputs, and the values that the exit needs. */
    public void forEachUse(Consumer<Node> visitor) {
        for (int i = 0; i < inputs.length; i++) {
            visitor.accept(input(i));
        }
        if (exit != null) {
            exit.forEachValue(visitor);
        }
    }

    public String name() {
        return op == Op.CONSTANT ? kind + ":" + value : op == Op.ENV ? "env" : "v" + id;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(kind == 'V' ? "" : name() + " = ")
                .append(op == Op.ARITHMETIC ? Bytecodes.name((int) value) : op.name());
        for (int i = 0; i < inputs.length; i++) {
            text.append(' ').append(input(i).name());
        }
        if (data instanceof Access access) {
            text.append(" +").append(value).append(' ').append(access.location());
        } else if (data != null && op != Op.SWITCH && op != Op.STAGED_LOOP && op != Op.SUPERTYPE) {
            text.append(' ').append(data);
        }
        return text.toString();
    }
}
