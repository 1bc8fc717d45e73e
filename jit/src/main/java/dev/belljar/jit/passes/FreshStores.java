package dev.belljar.jit.passes;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import org.jspecify.annotations.Nullable;

/** Drops the write barrier of a store into the newest object, which is young until something can collect. */
public final class FreshStores implements Pass {
    @Override
    public void run(Graph graph) {
        @Nullable Node[] newestAtEnd = new Node[graph.blocks.size()];
        for (Block block : graph.blocks) {
            Node newest = block.predecessors.isEmpty() ? null : newestAtEnd[block.predecessors.getFirst().order];
            for (Block predecessor : block.predecessors) {
                newest = newestAtEnd[predecessor.order] == newest ? newest : null;
            }
            for (Node node : block.nodes) {
                if (node.op.isSafepoint()) {
                    newest = node.isAllocation() ? node : null;
                } else if (node.op == Op.STORE
                        && (node.input(0) == newest || node.lastInput().is(0))) {
                    node.needsBarrier = false;
                }
            }
            newestAtEnd[block.order] = newest;
        }
    }
}
