package dev.belljar.jit.graph;

import dev.belljar.vm.classfile.Bytecodes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** The code of one compilation. A pass that removes edges calls {@link #finish} again. */
public final class Graph {
    private static final int CALL_SITES_TO_DOUBLE = 16;

    /** Each block comes after its forward predecessors. */
    public final List<Block> blocks = new ArrayList<>();
    /** Inner loops come before the loops around them. */
    public final List<Loop> loops = new ArrayList<>();

    /** Whether a profiler will sample the code at its polls. */
    public boolean isSampled;

    /** How many mutable call sites have been bound to their targets. */
    public int boundCallSites;

    private final Map<Character, Map<Long, Node>> constants = new HashMap<>();
    private int nodeCount;
    private int blockCount;
    public final Node env = node(Op.ENV, 'J');
    public final Block entry = newBlock();

    public Node node(Op op, char kind, Node... inputs) {
        return new Node(nodeCount++, op, kind, inputs);
    }

    public Block newBlock() {
        return new Block(blockCount++);
    }

    /**
     * Stretches a limit on the graph's size, up to twice. The call sites of a dynamic language are mostly guards, and would
     * leave no room for the operations that they lead to.
     */
    public int stretch(int limit) {
        return limit + limit * Math.min(boundCallSites, CALL_SITES_TO_DOUBLE) / CALL_SITES_TO_DOUBLE;
    }

    /** One more than the highest id. */
    public int nodeCount() {
        return nodeCount;
    }

    /** Ints and floats are held sign-extended. */
    public Node constant(char kind, long bits) {
        long value = kind == 'I' || kind == 'F' ? (int) bits : bits;
        Map<Long, Node> ofKind = constants.computeIfAbsent(kind, _ -> new HashMap<>());
        Node known = ofKind.get(value);
        if (known == null) {
            known = node(Op.CONSTANT, kind).with(value, null);
            ofKind.put(value, known);
        }
        return known;
    }

    public Node integer(int value) {
        return constant('I', value);
    }

    public Node arithmetic(int bytecode, Node... inputs) {
        return node(Op.ARITHMETIC, Bytecodes.pushes(bytecode).charAt(0), inputs).with(bytecode, null);
    }

    public Node guard(Condition condition, Node left, Node right) {
        return node(Op.GUARD, 'V', left, right).with(0, condition);
    }

    /** Drops the blocks that cannot be reached, orders the rest, and finds their dominators and loops. */
    public void finish() {
        List<Block> dropped = new ArrayList<>(blocks);
        blocks.clear();
        loops.clear();
        orderBlocks();
        dropped.removeAll(new HashSet<>(blocks));
        dropped.forEach(block -> List.copyOf(block.successors).forEach(block::unlinkFrom));
        for (Block block : blocks) {
            block.loop = null;
            block.dominator = null;
            for (Block predecessor : block.predecessors) {
                if (predecessor.order < block.order) {
                    predecessor.constrainDominatorOf(block);
                }
            }
        }
        for (Block header : blocks.reversed()) {
            if (header.predecessors.size() > 1 && header.dominates(header.predecessors.get(1))) {
                loops.add(collectLoop(header));
            }
        }
        for (Block block : blocks) {
            for (Loop loop = block.loop; loop != null; loop = loop.parent) {
                loop.blocks.add(block);
            }
        }
    }

    private void orderBlocks() {
        int[] visitedSuccessors = new int[blockCount];
        boolean[] seen = new boolean[blockCount];
        ArrayDeque<Block> path = new ArrayDeque<>(List.of(entry));
        while (!path.isEmpty()) {
            Block block = path.element();
            int left = block.successors.size() - visitedSuccessors[block.id]++;
            if (left == 0) {
                blocks.add(path.pop());
            } else if (!seen[block.successors.get(left - 1).id]) {
                seen[block.successors.get(left - 1).id] = true;
                path.push(block.successors.get(left - 1));
            }
        }
        Collections.reverse(blocks);
        for (int i = 0; i < blocks.size(); i++) {
            blocks.get(i).order = i;
        }
    }

    private static Loop collectLoop(Block header) {
        Loop loop = new Loop(header);
        header.loop = loop;
        ArrayDeque<Block> pending = new ArrayDeque<>(loop.latches());
        while (!pending.isEmpty()) {
            Block block = pending.pop();
            Loop inner = block.loop;
            if (inner == null) {
                block.loop = loop;
                pending.addAll(block.predecessors);
            } else if (!loop.contains(block)) {
                while (inner.parent != null) {
                    inner = inner.parent;
                }
                inner.parent = loop;
                loop.innermost = false;
                pending.add(inner.preheader());
            }
        }
        return loop;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (Block block : blocks) {
            text.append(block)
                    .append(block.loopHeaded() != null ? " (loop)" : "")
                    .append(" from ")
                    .append(block.predecessors)
                    .append(" to ")
                    .append(block.successors)
                    .append('\n');
            for (List<Node> nodes : List.of(block.phis, block.nodes)) {
                for (Node node : nodes) {
                    text.append("    ").append(node).append('\n');
                }
            }
        }
        return text.toString();
    }
}
