package dev.belljar.jit.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A basic block. No edge leads from a block with several successors to one with several predecessors. */
public final class Block {
    public final int id;
    public final List<Node> phis = new ArrayList<>(0);
    /** The last ends the block. */
    public final List<Node> nodes = new ArrayList<>();
    /** A loop's header has its entry first, then its back edges. */
    public final List<Block> predecessors = new ArrayList<>(2);

    public final List<Block> successors = new ArrayList<>(2);

    public @Nullable Block dominator;
    private int depth;
    /** The innermost loop that holds the block. */
    public @Nullable Loop loop;
    /** The block's index in {@link Graph#blocks}. */
    public int order;

    Block(int id) {
        this.id = id;
    }

    /** Adds an edge. All forward edges into a block must be there before any leaves it. */
    public void linkTo(Block successor) {
        successors.add(successor);
        successor.predecessors.add(this);
        constrainDominatorOf(successor);
    }

    /** Removes an edge, and what the successor's phis take from it. */
    public void unlinkFrom(Block successor) {
        int way = successor.predecessors.indexOf(this);
        successors.remove(successor);
        successor.predecessors.remove(way);
        successor.phis.forEach(phi -> phi.removeInput(way));
    }

    void constrainDominatorOf(Block successor) {
        if (successor.dominator == null || !successor.dominates(this)) {
            Block common = this;
            while (successor.dominator != null && !common.dominates(successor.dominator)) {
                common = Objects.requireNonNull(common.dominator);
            }
            successor.dominator = common;
            successor.depth = common.depth + 1;
        }
    }

    public boolean dominates(Block other) {
        Block block = other;
        while (block != null && block.depth > depth) {
            block = block.dominator;
        }
        return block == this;
    }

    public Node last() {
        return nodes.getLast();
    }

    public Node append(Node node) {
        node.block = this;
        nodes.add(node);
        return node;
    }

    public Node insertBeforeLast(Node node) {
        node.block = this;
        nodes.add(nodes.size() - 1, node);
        return node;
    }

    public Node addPhi(Node phi) {
        phi.block = this;
        phis.add(phi);
        return phi;
    }

    public @Nullable Loop loopHeaded() {
        return loop != null && loop.header == this ? loop : null;
    }

    @Override
    public String toString() {
        return "B" + id;
    }
}
