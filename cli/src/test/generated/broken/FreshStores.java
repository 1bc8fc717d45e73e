package dev.belljar.jit.passes;

import dev.belljar.jit.graph.Graph;

/** Broken on purpose: it takes every object to be young. */
public final class FreshStores implements Pass {
    @Override
    public void run(Graph graph) {
        graph.blocks.forEach(block -> block.nodes.forEach(node -> node.needsBarrier = false));
    }
}
