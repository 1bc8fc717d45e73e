package dev.belljar.jit.passes;

import dev.belljar.jit.graph.Graph;

/** One transformation of a graph. It leaves the blocks and edges as they are. */
public interface Pass {
    void run(Graph graph);

    /** The name by which the pass can be switched off. */
    default String name() {
        return getClass().getSimpleName();
    }
}
