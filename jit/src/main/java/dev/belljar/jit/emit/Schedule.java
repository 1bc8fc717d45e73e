package dev.belljar.jit.emit;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.ExitPoint;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.vm.metadata.ClassRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides how each value is kept. One with a single use nearby is computed on the operand stack where it is used; any
 * other gets a host local. Also finds the references that are live across each safepoint.
 */
final class Schedule implements Locals {
    private static final int MAX_TREE_DEPTH = 24;

    private final Graph graph;
    private final @Nullable Node[] byId;
    private final boolean[] inline;
    private final int[] uses;
    private final BitSet[] liveIn;
    private final int[] starts;
    private final int[] ends;
    private final int[] locals;
    private final Map<Node, List<Node>> rootsBySafepoint = new HashMap<>();

    Schedule(Graph graph, int firstParameterLocal, int firstFreeLocal) {
        this.graph = graph;
        int count = graph.nodeCount();
        byId = new Node[count];
        inline = new boolean[count];
        uses = new int[count];
        starts = new int[count];
        ends = new int[count];
        locals = new int[count];
        liveIn = new BitSet[graph.blocks.size()];
        Arrays.fill(starts, Integer.MAX_VALUE);
        countUses();
        graph.blocks.forEach(this::chooseInlineValues);
        findLiveness();
        findIntervals();
        assignLocals(firstParameterLocal, firstFreeLocal);
    }

    @Override
    public boolean isInline(Node value) {
        return inline[value.id];
    }

    @Override
    public int localOf(Node value) {
        return locals[value.id];
    }

    List<Node> rootsAt(Node safepoint) {
        return Objects.requireNonNull(rootsBySafepoint.get(safepoint));
    }

    /** A test against the cache of supertypes has a slow path, which reads its inputs again. */
    static boolean needsCache(Node supertype) {
        return !supertype.input(2).isConstant() || supertype.input(2).value >= ClassRecord.CACHE;
    }

    private static boolean readsInputsOnce(Node user) {
        return user.op.effect != Op.Effect.MAY_COLLECT
                && user.op != Op.CALL_VIRTUAL
                && user.op != Op.CALL_BY_ID
                && user.op != Op.KEEP_ALIVE
                && user.op != Op.STAGED_LOOP
                && !(user.op == Op.SUPERTYPE && needsCache(user));
    }

    private void countUses() {
        Set<ExitPoint> exits = new HashSet<>();
        for (Block block : graph.blocks) {
            for (List<Node> nodes : List.of(block.phis, block.nodes)) {
                for (Node node : nodes) {
                    byId[node.id] = node;
                    for (int i = 0; i < node.inputCount(); i++) {
                        uses[node.input(i).id] += node.op != Op.PHI && readsInputsOnce(node) ? 1 : 2;
                    }
                    if (node.exit != null && exits.add(node.exit)) {
                        node.exit.forEachValue(value -> uses[value.id] += 2);
                    }
                }
            }
        }
    }

    /** Going backward, a value can join its user's tree if nothing in between writes memory or collects. */
    private void chooseInlineValues(Block block) {
        Map<Node, Integer> depthIfInline = new HashMap<>();
        for (Node node : block.nodes.reversed()) {
            Integer depth = depthIfInline.get(node);
            boolean movable = node.isRemovable()
                    && node.op.effect != Op.Effect.PINNED
                    && !(node.op == Op.SUPERTYPE && needsCache(node));
            inline[node.id] = movable && uses[node.id] == 1 && depth != null && depth < MAX_TREE_DEPTH;
            if (node.op == Op.STORE || node.op.isSafepoint() || node.clobbersMemory()) {
                depthIfInline.clear();
            }
            for (int i = 0; i < node.inputCount(); i++) {
                depthIfInline.put(node.input(i), inline[node.id] ? Objects.requireNonNull(depth) + 1 : 0);
            }
        }
    }

    /** Adds the locals that a node's code reads. */
    private void addInputs(Node node, BitSet live) {
        for (int i = 0; i < node.inputCount(); i++) {
            Node input = node.input(i);
            if (inline[input.id]) {
                addInputs(input, live);
            } else if (input.block != null) {
                live.set(input.id);
            }
        }
    }

    private static void addExitValues(Node node, BitSet live) {
        if (node.exit != null) {
            node.exit.forEachValue(value -> live.set(value.id, value.block != null));
        }
    }

    private BitSet liveOut(Block block) {
        BitSet live = new BitSet();
        for (Block successor : block.successors) {
            live.or(liveIn[successor.order]);
            int way = successor.phis.isEmpty() ? 0 : successor.predecessors.indexOf(block);
            for (Node phi : successor.phis) {
                live.set(phi.input(way).id, phi.input(way).block != null);
            }
        }
        return live;
    }

    private void findLiveness() {
        BitSet[] defined = new BitSet[liveIn.length];
        for (Block block : graph.blocks) {
            BitSet read = new BitSet();
            defined[block.order] = new BitSet();
            block.phis.forEach(phi -> defined[block.order].set(phi.id));
            for (Node node : block.nodes) {
                defined[block.order].set(node.id);
                addInputs(node, read);
                addExitValues(node, read);
            }
            read.andNot(defined[block.order]);
            liveIn[block.order] = read;
        }
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Block block : graph.blocks.reversed()) {
                BitSet live = liveOut(block);
                live.andNot(defined[block.order]);
                live.andNot(liveIn[block.order]);
                liveIn[block.order].or(live);
                changed |= !live.isEmpty();
            }
        }
    }

    private void findIntervals() {
        int position = 0;
        BitSet read = new BitSet();
        for (Block block : graph.blocks) {
            int start = position;
            position += block.nodes.size() + 2;
            BitSet live = liveOut(block);
            int at = position - 1;
            cover(live, at);
            for (Node phi : block.last().op == Op.GOTO ? block.successors.getFirst().phis : List.<Node>of()) {
                cover(phi.id, at);
            }
            for (Node node : block.nodes.reversed()) {
                at--;
                if (!inline[node.id]) {
                    cover(node.id, at);
                    live.clear(node.id);
                    read.clear();
                    addExitValues(node, read);
                    live.or(read);
                    if (node.op.isSafepoint()) {
                        rootsBySafepoint.put(node, references(live));
                    }
                    addInputs(node, read);
                    live.or(read);
                    cover(read, at);
                }
            }
            cover(live, start);
            block.phis.forEach(phi -> cover(phi.id, start));
        }
    }

    private List<Node> references(BitSet live) {
        List<Node> references = new ArrayList<>();
        for (int id = live.nextSetBit(0); id >= 0; id = live.nextSetBit(id + 1)) {
            Node value = Objects.requireNonNull(byId[id]);
            if (value.kind == 'L') {
                references.add(value);
            }
        }
        return references;
    }

    private void cover(BitSet values, int position) {
        for (int id = values.nextSetBit(0); id >= 0; id = values.nextSetBit(id + 1)) {
            cover(id, position);
        }
    }

    private void cover(int id, int position) {
        starts[id] = Math.min(starts[id], position);
        ends[id] = Math.max(ends[id], position);
    }

    /** Linear scan. Wide and narrow values keep to locals of their own. */
    private void assignLocals(int firstParameterLocal, int firstFreeLocal) {
        List<Node> values = new ArrayList<>();
        for (Node value : byId) {
            if (value != null && value.op == Op.PARAMETER && (value.kind == 'L' || value.kind == 'J')) {
                locals[value.id] = firstParameterLocal + 2 * (int) value.value;
            } else if (value != null && value.kind != 'V' && !inline[value.id]) {
                values.add(value);
            }
        }
        values.sort(Comparator.comparingInt(value -> starts[value.id]));
        PriorityQueue<Node> active = new PriorityQueue<>(Comparator.comparingInt(value -> ends[value.id]));
        BitSet[] freeByWidth = {new BitSet(), new BitSet()};
        int next = firstFreeLocal;
        for (Node value : values) {
            while (!active.isEmpty() && ends[active.element().id] < starts[value.id]) {
                Node ended = active.remove();
                freeByWidth[width(ended) - 1].set(locals[ended.id]);
            }
            int local = freeByWidth[width(value) - 1].nextSetBit(0);
            if (local < 0) {
                local = next;
                next += width(value);
            }
            freeByWidth[width(value) - 1].clear(local);
            locals[value.id] = local;
            active.add(value);
        }
    }

    private static int width(Node value) {
        return value.kind == 'I' || value.kind == 'F' ? 1 : 2;
    }
}
