package dev.belljar.jit.passes;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.vm.heap.Memory;
import java.util.ArrayList;
import java.util.List;

/** Finds the words of a small new object that are written before anything can read them, and so need no zeroing. */
public final class InitialStores implements Pass {
    @Override
    public void run(Graph graph) {
        for (Block block : graph.blocks) {
            for (int i = 0; i < block.nodes.size(); i++) {
                Node node = block.nodes.get(i);
                if (node.op == Op.NEW && node.type().instanceBytes() <= ObjectLayout.MAX_UNZEROED_BYTES) {
                    node.value = wholeWords(bytesWritten(node, block.nodes.subList(i + 1, block.nodes.size())));
                }
            }
        }
    }

    private static long bytesWritten(Node object, List<Node> following) {
        long bytes = 0;
        for (Node node : following) {
            if (node.op.isSafepoint() || node.clobbersMemory()) {
                break;
            }
            if (node.op == Op.STORE && node.input(0) == object && node.index() == null && node.lastInput() != object) {
                bytes |= (1L << (1 << Memory.sizeShift(node.access().kind()))) - 1 << node.value;
            } else if (uses(node, object)) {
                break;
            }
        }
        return bytes;
    }

    private static boolean uses(Node node, Node object) {
        List<Node> used = new ArrayList<>();
        node.forEachUse(used::add);
        return used.contains(object);
    }

    private static long wholeWords(long bytes) {
        long words = 0;
        for (int word = 0; word < Long.BYTES; word++) {
            words |= (byte) (bytes >>> word * Long.BYTES) == -1 ? 1L << word : 0;
        }
        return words;
    }
}
