package dev.belljar.jit.passes;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.ExitPoint;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.Loop;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.vm.classfile.Bytecodes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns the fields of confined objects into SSA values, and tells each exit what they are where it stands. */
final class ScalarReplacement {
    private record LoopPhi(Node phi, Node object, int offset) {}

    private final Graph graph;
    private final Set<Node> confined;
    /** For each block: each object's fields at its end. The inner maps are never changed. */
    private final List<Map<Node, Map<Integer, Node>>> fieldsAtEnd = new ArrayList<>();

    private final List<LoopPhi> loopPhis = new ArrayList<>();
    private final Set<ExitPoint> exitsDone = new HashSet<>();

    ScalarReplacement(Graph graph, Set<Node> confined) {
        this.graph = graph;
        this.confined = confined;
    }

    void run() {
        for (Block block : graph.blocks) {
            Map<Node, Map<Integer, Node>> fields = fieldsAtStart(block);
            List<Node> nodes = List.copyOf(block.nodes);
            block.nodes.clear();
            for (Node node : nodes) {
                if (!replace(node, fields)) {
                    block.nodes.add(node);
                    describe(node.exit, fields);
                }
            }
            fieldsAtEnd.add(fields);
        }
        for (LoopPhi open : loopPhis) {
            for (Block latch : Objects.requireNonNull(open.phi.block().loop).latches()) {
                open.phi.addInput(valueAtEnd(latch, open.object, open.offset, open.phi.kind));
            }
        }
        for (Node object : confined) {
            object.virtual = true;
        }
    }

    private Map<Node, Map<Integer, Node>> fieldsAtStart(Block block) {
        Map<Node, Map<Integer, Node>> fields = new LinkedHashMap<>();
        if (block.predecessors.isEmpty()) {
            return fields;
        }
        fields.putAll(fieldsAtEnd.get(block.predecessors.getFirst().order));
        Loop loop = block.loopHeaded();
        if (loop != null) {
            openLoop(loop, fields);
        } else if (block.predecessors.size() > 1) {
            fields.keySet().removeIf(object -> !object.block().dominates(block));
            fields.replaceAll((object, _) -> merge(block, object));
        }
        return fields;
    }

    private void openLoop(Loop loop, Map<Node, Map<Integer, Node>> fields) {
        for (Block block : loop.blocks) {
            for (Node node : block.nodes) {
                boolean changes = node.op == Op.STORE || node.op == Op.LOCK || node.op == Op.UNLOCK;
                Map<Integer, Node> before = changes ? fields.get(node.input(0)) : null;
                Node known = before == null ? null : before.get(offsetOf(node));
                if (before != null && (known == null || known.block != loop.header)) {
                    char kind = node.op == Op.STORE ? node.lastInput().kind : 'I';
                    Node phi = loop.header.addPhi(
                            graph.node(Op.PHI, kind, known != null ? known : graph.constant(kind, 0)));
                    loopPhis.add(new LoopPhi(phi, node.input(0), offsetOf(node)));
                    set(fields, node, phi);
                }
            }
        }
    }

    private Map<Integer, Node> merge(Block block, Node object) {
        Map<Integer, Node> merged = new TreeMap<>();
        for (Block predecessor : block.predecessors) {
            merged.putAll(fieldsOf(predecessor, object));
        }
        merged.replaceAll((offset, some) -> {
            Node[] values = new Node[block.predecessors.size()];
            Arrays.setAll(values, i -> valueAtEnd(block.predecessors.get(i), object, offset, some.kind));
            return Collections.frequency(Arrays.asList(values), some) == values.length
                    ? some
                    : block.addPhi(graph.node(Op.PHI, some.kind, values));
        });
        return merged;
    }

    private Map<Integer, Node> fieldsOf(Block block, Node object) {
        return Objects.requireNonNull(fieldsAtEnd.get(block.order).get(object));
    }

    private Node valueAtEnd(Block block, Node object, int offset, char kind) {
        return fieldsOf(block, object).getOrDefault(offset, graph.constant(kind, 0));
    }

    /** Returns whether the node is gone. */
    private boolean replace(Node node, Map<Node, Map<Integer, Node>> fields) {
        if (confined.contains(node)) {
            fields.put(node, Map.of());
            return true;
        }

        Map<Integer, Node> known = node.inputCount() == 0 ? null : fields.get(node.input(0));
        if (known == null) {
            return false;
        }
        if (node.op == Op.LOAD) {
            node.replaceWith(known.getOrDefault(offsetOf(node), graph.constant(node.kind, 0)));
        } else if (node.op == Op.STORE) {
            set(fields, node, node.lastInput());
        } else {
            Node count = known.getOrDefault(ExitPoint.LOCK_COUNT, graph.integer(0));
            set(
                    fields,
                    node,
                    node.block()
                            .append(graph.arithmetic(
                                    Bytecodes.IADD, count, graph.integer(node.op == Op.LOCK ? 1 : -1))));
        }
        return true;
    }

    private static int offsetOf(Node node) {
        return node.op == Op.LOAD || node.op == Op.STORE ? (int) node.value : ExitPoint.LOCK_COUNT;
    }

    private static void set(Map<Node, Map<Integer, Node>> fields, Node change, Node value) {
        Map<Integer, Node> changed = new TreeMap<>(Objects.requireNonNull(fields.get(change.input(0))));
        changed.put(offsetOf(change), value);
        fields.put(change.input(0), changed);
    }

    /** No store lies between the guards that share an exit, so the first of them speaks for all. */
    private void describe(@Nullable ExitPoint exit, Map<Node, Map<Integer, Node>> fields) {
        if (exit == null || !exitsDone.add(exit)) {
            return;
        }
        Map<Node, Map<Integer, Node>> reached = new LinkedHashMap<>();
        exit.forEachValue(value -> {
            if (confined.contains(value)) {
                reached.put(value, Objects.requireNonNull(fields.get(value)));
            }
        });
        exit.virtualObjects.putAll(reached);
    }
}
