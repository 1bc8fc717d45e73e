package dev.belljar.jit.graph;

import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.metadata.ClassTable;
import dev.belljar.vm.metadata.GuestClass;
import org.jspecify.annotations.Nullable;

/** Simplifies single nodes. The host folds arithmetic too, so this does only what lets other decisions be made. */
public final class Folding {
    private Folding() {}

    /** An existing node or a constant with the same value, or the node itself. */
    public static Node fold(Graph graph, Node node) {
        return switch (node.op) {
            case ARITHMETIC -> foldArithmetic(graph, node);
            case COMPARE -> {
                Boolean known = decide(node.condition(), node.input(0), node.input(1));
                yield known == null ? node : graph.integer(known ? 1 : 0);
            }
            case SHAPE -> {
                Stamp stamp = node.input(0).stamp;
                GuestClass exact = stamp.exactType();
                yield exact != null && stamp.nonNull()
                        ? graph.integer(exact.shape())
                        : node.inputCount() == 2 && node.input(0).is(0) ? node.input(1) : node;
            }
            case SUPERTYPE -> foldSupertype(graph, node);
            case LOAD ->
                node.data == Access.ARRAY_LENGTH && node.input(0).op == Op.NEW_ARRAY
                        ? node.input(0).input(0)
                        : node;
            default -> node;
        };
    }

    /** Whether the condition holds wherever it is tested, or null if that is not known. */
    public static @Nullable Boolean decide(Condition condition, Node left, Node right) {
        if (left == right || (left.isConstant() && right.isConstant())) {
            return condition.holds(left.value, right.value);
        }
        if (left.kind == 'L' && (differ(left, right) || differ(right, left))) {
            return condition == Condition.NE;
        }
        if (condition.isUnsigned() && right.isConstant() && right.value > maximum(left) && maximum(left) >= 0) {
            return condition == Condition.BELOW;
        }
        if ((condition == Condition.GE || condition == Condition.LT) && right.is(0) && maximum(left) >= 0) {
            return condition == Condition.GE;
        }
        return null;
    }

    /** Whether two different nodes can never be the same object. */
    public static boolean differ(Node one, Node other) {
        return (one.stamp.nonNull() && other.is(0))
                || (one.isAllocation() && (other.isAllocation() || other.isConstant() || other.op == Op.PARAMETER));
    }

    /** An upper bound on an int that is known not to be negative, or else -1. */
    private static long maximum(Node value) {
        if (value.kind != 'I') {
            return -1;
        }
        if (value.isArithmetic(Bytecodes.IAND) && value.input(1).isConstant()) {
            return Math.max(-1, value.input(1).value);
        }
        char kind = narrowKind(value);
        return kind == 'Z'
                ? 1
                : kind == 'C' ? Character.MAX_VALUE : value.data == Access.ARRAY_LENGTH ? Integer.MAX_VALUE : -1;
    }

    private static char narrowKind(Node value) {
        return switch (value.op) {
            case COMPARE -> 'Z';
            case LOAD ->
                value.access().kind() == 'Z' && !value.access().isTracked()
                        ? 'B'
                        : value.access().kind();
            case ARITHMETIC ->
                value.value >= Bytecodes.I2B && value.value <= Bytecodes.I2S
                        ? "BCS".charAt((int) value.value - Bytecodes.I2B)
                        : 'I';
            default -> 'I';
        };
    }

    private static Node foldArithmetic(Graph graph, Node node) {
        int bytecode = (int) node.value;
        Node left = node.input(0);
        Node right = node.lastInput();
        if (left.isConstant() && right.isConstant()) {
            Long result = evaluate(bytecode, left.value, right.value);
            return result == null ? node : graph.constant(node.kind, result);
        }
        boolean identity = switch (bytecode) {
            case Bytecodes.IADD,
                    Bytecodes.LADD,
                    Bytecodes.ISUB,
                    Bytecodes.LSUB,
                    Bytecodes.IOR,
                    Bytecodes.LOR,
                    Bytecodes.IXOR,
                    Bytecodes.LXOR,
                    Bytecodes.ISHL,
                    Bytecodes.LSHL,
                    Bytecodes.ISHR,
                    Bytecodes.LSHR,
                    Bytecodes.IUSHR,
                    Bytecodes.LUSHR -> right.is(0);
            case Bytecodes.IMUL, Bytecodes.LMUL, Bytecodes.IDIV, Bytecodes.LDIV -> right.is(1);
            case Bytecodes.IAND -> right.is(1) && maximum(left) == 1;
            case Bytecodes.I2B, Bytecodes.I2C, Bytecodes.I2S -> narrowKind(left) == narrowKind(node);
            default -> false;
        };
        if (identity) {
            return left;
        }
        if ((bytecode == Bytecodes.IADD || bytecode == Bytecodes.LADD) && left.is(0)) {
            return right;
        }
        return bytecode == Bytecodes.L2I && left.isArithmetic(Bytecodes.I2L) ? left.input(0) : node;
    }

    /** The caller narrows an int's result. Floating point is left to the host. */
    private static @Nullable Long evaluate(int bytecode, long x, long y) {
        return switch (bytecode) {
            case Bytecodes.IADD, Bytecodes.LADD -> x + y;
            case Bytecodes.ISUB, Bytecodes.LSUB -> x - y;
            case Bytecodes.IMUL, Bytecodes.LMUL -> x * y;
            case Bytecodes.IDIV, Bytecodes.LDIV -> y == 0 ? null : x / y;
            case Bytecodes.IREM, Bytecodes.LREM -> y == 0 ? null : x % y;
            case Bytecodes.INEG, Bytecodes.LNEG -> -x;
            case Bytecodes.IAND, Bytecodes.LAND -> x & y;
            case Bytecodes.IOR, Bytecodes.LOR -> x | y;
            case Bytecodes.IXOR, Bytecodes.LXOR -> x ^ y;
            case Bytecodes.ISHL -> x << (y & 31);
            case Bytecodes.ISHR -> x >> (y & 31);
            case Bytecodes.IUSHR -> (x & 0xFFFF_FFFFL) >>> (y & 31);
            case Bytecodes.LSHL -> x << y;
            case Bytecodes.LSHR -> x >> y;
            case Bytecodes.LUSHR -> x >>> y;
            case Bytecodes.I2L, Bytecodes.L2I -> x;
            case Bytecodes.I2B -> (long) (byte) x;
            case Bytecodes.I2C -> (long) (char) x;
            case Bytecodes.I2S -> (long) (short) x;
            case Bytecodes.LCMP -> (long) Long.compare(x, y);
            default -> null;
        };
    }

    private static Node foldSupertype(Graph graph, Node node) {
        Node shape = node.input(0);
        Node wanted = node.input(1);
        if (shape == wanted || shape.is(0)) {
            return shape;
        }
        if (!shape.isConstant() || !wanted.isConstant()) {
            return node;
        }
        ClassTable classes = node.data(ClassTable.class);
        return classes.byShape((int) shape.value).isSubtypeOf(classes.byShape((int) wanted.value))
                ? wanted
                : graph.integer(0);
    }
}
