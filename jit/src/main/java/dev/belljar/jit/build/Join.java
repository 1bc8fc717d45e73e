package dev.belljar.jit.build;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers the paths on which one operation ends, with the result of each. */
final class Join {
    private final Builder builder;
    private final List<Block> blocks = new ArrayList<>();
    private final List<Node> results = new ArrayList<>();

    Join(Builder builder) {
        this.builder = builder;
    }

    /** Ends the current path here. An operation without a result gives any constant. */
    void add(Node result) {
        blocks.add(builder.suspend());
        results.add(result);
    }

    /** Builds a path from this block, if there is one, and adds it unless it ends on the way. */
    void addPath(@Nullable Block start, Supplier<Node> path) {
        if (builder.resume(start)) {
            try {
                add(path.get());
            } catch (PathEnded ended) {
                // The path has an end of its own.
            }
        }
    }

    /** Goes on where the paths meet. */
    Node finish() {
        if (blocks.isEmpty()) {
            throw new PathEnded();
        }
        builder.join(blocks);
        return builder.merge(results);
    }
}
