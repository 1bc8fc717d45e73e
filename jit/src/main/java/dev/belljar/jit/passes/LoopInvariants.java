package dev.belljar.jit.passes;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.ExitPoint;
import dev.belljar.jit.graph.ExitReason;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.Loop;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Moves out of a loop the guards, loads and arithmetic that give the same result in every iteration. A guard that is moved
 * may fail where the loop would not have reached it; its exit then marks the loop, and the next compilation moves less.
 *
 * <p>A load is safe only after the tests of its operands. Those are invariant too, so it is enough to move nothing past an
 * invariant test that stays in the loop. A call may be such a test, so loops with calls are left alone.
 */
public final class LoopInvariants implements Pass {
    @Override
    public void run(Graph graph) {
        for (Loop loop : graph.loops) {
            if (loop.blocks.stream()
                    .noneMatch(block -> block.nodes.stream().anyMatch(node -> node.op.effect == Op.Effect.CALLS))) {
                hoist(loop);
            }
        }
    }

    private static void hoist(Loop loop) {
        ExitPoint entry = loop.entryExit();
        if (ExitReason.HOISTED.hasHappenedAt(entry.state)) {
            return;
        }
        Set<Object> written = loop.writtenLocations();
        ExitPoint always = entry.because(ExitReason.HOISTED);
        ExitPoint fromBranch = ExitReason.HOISTED_FROM_BRANCH.hasHappenedAt(entry.state)
                ? null
                : entry.because(ExitReason.HOISTED_FROM_BRANCH);
        Set<Block> pinned = new HashSet<>();
        for (Block block : loop.blocks) {
            ExitPoint exit = loop.runsEveryIteration(block) ? always : fromBranch;
            if (exit == null || (block != loop.header && followsInvariantTest(loop, block, pinned))) {
                pinned.add(block);
                continue;
            }
            List<Node> staying = new ArrayList<>();
            for (Node node : block.nodes) {
                if (isMovable(node, written) && hasInvariantInputs(loop, node)) {
                    node.exit = node.op == Op.GUARD ? exit : null;
                    loop.preheader().insertBeforeLast(node);
                } else {
                    staying.add(node);
                }
            }
            block.nodes.clear();
            block.nodes.addAll(staying);
        }
    }

    private static boolean followsInvariantTest(Loop loop, Block block, Set<Block> pinned) {
        Block dominator = Objects.requireNonNull(block.dominator);
        if (pinned.contains(dominator)) {
            return true;
        }
        if (block.predecessors.size() == 1) {
            return dominator.successors.size() > 1 && hasInvariantInputs(loop, dominator.last());
        }
        // What every arm has checked is known after they meet, even if no arm's check could be moved.
        Loop inner = block.loopHeaded();
        return inner == null && block.predecessors.stream().anyMatch(pinned::contains);
    }

    private static boolean isMovable(Node node, @Nullable Set<Object> written) {
        return node.isRepeatable()
                || (node.op == Op.LOAD
                        && node.access().isTracked()
                        && written != null
                        && !written.contains(node.access().location()));
    }

    private static boolean hasInvariantInputs(Loop loop, Node node) {
        for (int i = 0; i < node.inputCount(); i++) {
            if (!loop.isInvariant(node.input(i))) {
                return false;
            }
        }
        return true;
    }
}
