package dev.belljar.jit.passes;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Broken on purpose: it forgets that two references may be the same object. */
public final class LoadElimination implements Pass {
    @Override
    public void run(Graph graph) {
        for (Block block : graph.blocks) {
            Map<List<?>, Node> known = new HashMap<>();
            block.nodes.removeIf(node -> isRedundant(node, known));
        }
    }

    private static boolean isRedundant(Node node, Map<List<?>, Node> known) {
        if (node.clobbersMemory()) {
            known.clear();
        } else if ((node.op == Op.LOAD || node.op == Op.STORE) && node.access().isTracked() && !node.isRepeatable()) {
            List<?> place = Arrays.asList(node.access().location(), node.input(0), node.index(), node.value);
            if (node.op == Op.LOAD && known.containsKey(place)) {
                node.replaceWith(known.get(place));
                return true;
            }
            known.put(place, node.op == Op.LOAD ? node : node.lastInput());
        }
        return false;
    }
}
