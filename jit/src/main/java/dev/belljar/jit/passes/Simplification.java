package dev.belljar.jit.passes;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Folding;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.graph.ValueTable;

/** Folds nodes, merges equal ones, and drops settled guards and phis that have only one value. */
public final class Simplification implements Pass {
    @Override
    public void run(Graph graph) {
        dropRedundantPhis(graph);
        ValueTable values = new ValueTable();
        for (Block block : graph.blocks) {
            Node branch = block.predecessors.size() == 1
                    ? block.predecessors.getFirst().last()
                    : null;
            if (branch != null && branch.op == Op.IF) {
                boolean holds = branch.block().successors.getFirst() == block;
                values.assume(
                        graph,
                        holds ? branch.condition() : branch.condition().negated(),
                        branch.input(0),
                        branch.input(1),
                        block);
            }
            block.nodes.removeIf(
                    node -> node.isReplaced() || (node.isRepeatable() && isRedundant(graph, values, node)));
        }
    }

    private static boolean isRedundant(Graph graph, ValueTable values, Node node) {
        if (node.op == Op.GUARD) {
            if (Boolean.TRUE.equals(values.decide(node.condition(), node.input(0), node.input(1), node.block()))) {
                return true;
            }
        } else {
            Node folded = Folding.fold(graph, node);
            Node same = folded != node ? folded : values.find(node, node.block());
            if (same != null) {
                node.replaceWith(same);
                return true;
            }
        }
        values.add(node);
        return false;
    }

    private static void dropRedundantPhis(Graph graph) {
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Block block : graph.blocks) {
                changed |= block.phis.removeIf(Simplification::replaceIfRedundant);
            }
        }
    }

    private static boolean replaceIfRedundant(Node phi) {
        Node only = phi.input(0);
        for (int i = 1; i < phi.inputCount(); i++) {
            if (phi.input(i) != phi && phi.input(i) != only) {
                return false;
            }
        }
        phi.replaceWith(only);
        return true;
    }
}
