package dev.belljar.jit.graph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A natural loop. */
public final class Loop {
    public final Block header;
    /** In the graph's order, inner loops' blocks included. */
    public final List<Block> blocks = new ArrayList<>();

    public @Nullable Loop parent;
    public boolean innermost = true;

    Loop(Block header) {
        this.header = header;
    }

    public Block preheader() {
        return header.predecessors.getFirst();
    }

    public List<Block> latches() {
        return header.predecessors.subList(1, header.predecessors.size());
    }

    public boolean contains(Block block) {
        Loop loop = block.loop;
        while (loop != null && loop != this) {
            loop = loop.parent;
        }
        return loop == this;
    }

    public boolean isInvariant(Node value) {
        return value.block == null || !contains(value.block);
    }

    public boolean runsEveryIteration(Block block) {
        for (Block latch : latches()) {
            if (!block.dominates(latch)) {
                return false;
            }
        }
        return true;
    }

    public List<Node> nodes() {
        return blocks.stream().flatMap(block -> block.nodes.stream()).toList();
    }

    /** The locations that the loop stores to, or null if it may change anything. */
    public @Nullable Set<Object> writtenLocations() {
        Set<Object> written = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Block block : blocks) {
            for (Node node : block.nodes) {
                if (node.clobbersMemory()) {
                    return null;
                }
                if (node.op == Op.STORE) {
                    written.add(node.access().location());
                }
            }
        }
        return written;
    }

    /** An exit that resumes at the loop's head, before its first iteration. */
    public ExitPoint entryExit() {
        List<Node> nodes = preheader().nodes;
        for (int i = nodes.size() - 1; ; i--) {
            if (nodes.get(i).op == Op.LOOP_ENTRY) {
                return Objects.requireNonNull(nodes.get(i).exit);
            }
        }
    }
}
