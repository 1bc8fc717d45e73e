package dev.belljar.jit.passes;

import dev.belljar.jit.graph.Graph;

/** One transformation of a graph.  */
public interface Pass {
    void run(Graph graph);

    /** The name by which the pass can be switched off. */
    default String name() {
        return getClass().getSimpleName();
    }
}
