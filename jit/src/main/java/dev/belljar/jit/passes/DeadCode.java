package dev.belljar.jit.passes;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.Node;
import java.util.ArrayDeque;
import java.util.function.Consumer;

/** Drops the nodes whose values nothing needs. */
public final class DeadCode implements Pass {
    @Override
    public void run(Graph graph) {
        boolean[] needed = new boolean[graph.nodeCount()];
        ArrayDeque<Node> pending = new ArrayDeque<>();
        Consumer<Node> need = node -> {
            if (!needed[node.id]) {
                needed[node.id] = true;
                pending.push(node);
            }
        };
        for (Block block : graph.blocks) {
            for (Node node : block.nodes) {
                if (!node.isRemovable() && !node.isReplaced()) {
                    need.accept(node);
                }
            }
        }
        while (!pending.isEmpty()) {
            pending.pop().forEachUse(need);
        }
        for (Block block : graph.blocks) {
            block.phis.removeIf(phi -> !needed[phi.id]);
            block.nodes.removeIf(node -> !needed[node.id]);
        }
    }
}
