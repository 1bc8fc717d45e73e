package dev.belljar.jit.emit;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The compiled method's frame on the guest stack. A reference that lives across a call has a slot, which it is stored in
 * once. A slow path stores the rest in scratch slots, so the fast path pays nothing.
 */
final class FrameLayout {
    /**
     * What to do at one safepoint.
     *
     * @param toStore the references that are not in the frame yet
     */
    record Roots(List<Node> toStore, int[] slots) {}

    /** The host's frame grows with the code, and its stack is only so many times the guest's. */
    private static final int NODES_PER_BYTE = 8;

    private final Schedule schedule;
    private final Map<Integer, Integer> slotsByLocal = new HashMap<>();
    private final Map<Node, Roots> rootsBySafepoint = new HashMap<>();
    private int slotCount;
    private final int frameBytes;

    FrameLayout(Graph graph, Schedule schedule) {
        this.schedule = schedule;
        int nodes = 0;
        for (Block block : graph.blocks) {
            nodes += block.nodes.size();
            for (Node node : block.nodes) {
                for (Node root : node.op.effect == Op.Effect.CALLS ? schedule.rootsAt(node) : List.<Node>of()) {
                    slotsByLocal.putIfAbsent(schedule.localOf(root), slotsByLocal.size());
                }
            }
        }
        slotCount = slotsByLocal.size();
        BitSet[] storedAtEnd = new BitSet[graph.blocks.size()];
        for (Block block : graph.blocks) {
            BitSet stored = block.predecessors.isEmpty()
                    ? new BitSet()
                    : (BitSet) storedAtEnd[block.predecessors.getFirst().order].clone();
            for (Block predecessor : block.loopHeaded() == null ? block.predecessors : List.<Block>of()) {
                stored.and(storedAtEnd[predecessor.order]);
            }
            block.nodes.stream().filter(node -> node.op.isSafepoint()).forEach(node -> plan(node, stored));
            storedAtEnd[block.order] = stored;
        }
        frameBytes = (int) ObjectLayout.align(Math.max((slotCount + 1L) * Long.BYTES, 16 + nodes / NODES_PER_BYTE));
    }

    private void plan(Node safepoint, BitSet stored) {
        List<Node> live = schedule.rootsAt(safepoint);
        List<Node> toStore = new ArrayList<>();
        int[] slots = new int[live.size()];
        boolean isCall = safepoint.op.effect == Op.Effect.CALLS;
        for (int i = 0; i < slots.length; i++) {
            Node root = live.get(i);
            slots[i] = isCall || stored.get(root.id) ? slotOf(root) : firstScratchSlot() + toStore.size();
            slotCount = Math.max(slotCount, slots[i] + 1);
            if (!stored.get(root.id)) {
                toStore.add(root);
                stored.set(root.id, isCall);
            }
        }
        rootsBySafepoint.put(safepoint, new Roots(toStore, slots));
    }

    int frameBytes() {
        return frameBytes;
    }

    int firstScratchSlot() {
        return slotsByLocal.size();
    }

    int slotOf(Node root) {
        return Objects.requireNonNull(slotsByLocal.get(schedule.localOf(root)));
    }

    Roots rootsAt(Node safepoint) {
        return Objects.requireNonNull(rootsBySafepoint.get(safepoint));
    }
}
