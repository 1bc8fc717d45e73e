package dev.belljar.jit.passes;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Folding;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts the edges that other passes have shown cannot be taken, and drops what only they led to. */
public final class DeadBranches implements Pass {
    @Override
    public void run(Graph graph) {
        boolean changed = false;
        for (Block block : graph.blocks) {
            changed |= cutAtFailingGuard(graph, block) || cutUntakenArm(graph, block);
        }
        if (changed) {
            graph.finish();
            new Simplification().run(graph);
        }
    }

    private static @Nullable Boolean outcome(Node test) {
        return Folding.decide(test.condition(), test.input(0), test.input(1));
    }

    private static boolean cutAtFailingGuard(Graph graph, Block block) {
        for (int i = 0; i < block.nodes.size(); i++) {
            Node guard = block.nodes.get(i);
            if (guard.op == Op.GUARD && Boolean.FALSE.equals(outcome(guard))) {
                block.nodes.subList(i, block.nodes.size()).clear();
                block.append(graph.node(Op.EXIT, 'V')).exit = guard.exit;
                List.copyOf(block.successors).forEach(block::unlinkFrom);
                return true;
            }
        }
        return false;
    }

    private static boolean cutUntakenArm(Graph graph, Block block) {
        Boolean holds = block.last().op == Op.IF ? outcome(block.last()) : null;
        if (holds == null) {
            return false;
        }
        block.nodes.removeLast();
        block.append(graph.node(Op.GOTO, 'V'));
        block.unlinkFrom(block.successors.get(holds ? 1 : 0));
        return true;
    }
}
