package dev.belljar.jit.graph;

import java.util.HashSet;
import java.util.Set;

/** Checks that a graph is well-formed SSA: every block ends once, and every value is defined before each use. */
public final class GraphChecker {
    private final Graph graph;
    private final String after;
    private final Set<Node> defined = new HashSet<>();

    private GraphChecker(Graph graph, String after) {
        this.graph = graph;
        this.after = after;
    }

    /** Throws an IllegalStateException that names the step after which the graph is wrong. */
    public static void check(Graph graph, String after) {
        new GraphChecker(graph, after).run();
    }

    private void run() {
        for (Block block : graph.blocks) {
            defined.addAll(block.phis);
            for (Node node : block.nodes) {
                require(
                        node.block == block && (node.op.effect == Op.Effect.ENDS_BLOCK) == (node == block.last()),
                        node,
                        "is misplaced");
                node.forEachUse(value -> requireAvailable(value, block, node));
                defined.add(node);
            }
        }
        for (Block block : graph.blocks) {
            for (Node phi : block.phis) {
                require(phi.inputCount() == block.predecessors.size(), phi, "has the wrong number of inputs");
                for (int i = 0; i < phi.inputCount(); i++) {
                    require(phi.input(i).kind == phi.kind, phi, "mixes kinds");
                    requireAvailable(phi.input(i), block.predecessors.get(i), phi);
                }
            }
        }
    }

    private void requireAvailable(Node value, Block where, Node user) {
        require(
                value.isConstant()
                        || value.op == Op.ENV
                        || (defined.contains(value) && value.block().dominates(where)),
                user,
                "uses an undefined value");
    }

    private void require(boolean holds, Node node, String problem) {
        if (!holds) {
            throw new IllegalStateException("After " + after + ", " + node + " " + problem + ":\n" + graph);
        }
    }
}
