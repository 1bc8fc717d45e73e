package dev.belljar.jit.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds an equal node that dominates a new one, and the conditions that are already settled in a block. */
public final class ValueTable {
    /** Hashes by ids, so that compilations are repeatable. */
    private record Key(
            Op op, char kind, long value, @Nullable Object data, int[] inputs) {
        @Override
        public boolean equals(@Nullable Object object) {
            return object instanceof Key other
                    && op == other.op
                    && kind == other.kind
                    && value == other.value
                    && Arrays.equals(inputs, other.inputs)
                    && (op == Op.LOAD || data == other.data);
        }

        @Override
        public int hashCode() {
            return 31 * (31 * op.ordinal() + (int) value) + Arrays.hashCode(inputs);
        }
    }

    private final Map<Key, List<Node>> nodes = new HashMap<>();

    private static Key keyOf(Node node) {
        int[] inputs = new int[node.inputCount()];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = node.input(i).id;
        }
        return new Key(node.op, node.kind, node.value, node.data, inputs);
    }

    private static Key keyOf(Condition condition, Node left, Node right) {
        return new Key(Op.GUARD, 'V', 0, condition, new int[] {left.id, right.id});
    }

    /** Remembers a repeatable node that is in a block. */
    public void add(Node node) {
        nodes.computeIfAbsent(keyOf(node), _ -> new ArrayList<>(1)).add(node);
    }

    /** An earlier node that can stand in for this one at the end of the block. */
    public @Nullable Node find(Node node, Block block) {
        return find(keyOf(node), block);
    }

    private @Nullable Node find(Key key, Block block) {
        List<Node> equal = nodes.get(key);
        for (int i = equal == null ? -1 : equal.size() - 1; equal != null && i >= 0; i--) {
            if (equal.get(i).block().dominates(block)) {
                return equal.get(i);
            }
        }
        return null;
    }

    /** Notes a condition that holds in a block because of the branch that leads to it. */
    public void assume(Graph graph, Condition condition, Node left, Node right, Block block) {
        Node fact = graph.guard(condition, left, right);
        fact.block = block;
        add(fact);
    }

    /** Whether the condition holds at the end of the block, or null if that is not known. */
    public @Nullable Boolean decide(Condition condition, Node left, Node right, Block block) {
        Boolean folded = Folding.decide(condition, left, right);
        if (folded != null) {
            return folded;
        }
        if (find(keyOf(condition, left, right), block) != null) {
            return true;
        }
        return find(keyOf(condition.negated(), left, right), block) != null ? Boolean.FALSE : null;
    }
}
