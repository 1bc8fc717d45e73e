package dev.belljar.jit.passes;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.gc.ReferenceStrength;
import dev.belljar.jit.graph.Access;
import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Replaces an object that only this code can see by the values of its fields. Paths that have never run are exits, and an
 * exit makes the object when it is taken, so an object may still escape on those. An object that is stored in a replaced
 * one is found in the next round.
 */
public final class EscapeAnalysis implements Pass {
    private static final int MAX_ROUNDS = 4;
    private static final int MAX_ARRAY_LENGTH = 16;

    @Override
    public void run(Graph graph) {
        for (int round = 0; round < MAX_ROUNDS; round++) {
            Set<Node> confined = findConfined(graph);
            if (confined.isEmpty()) {
                return;
            }
            new ScalarReplacement(graph, confined).run();
            new Simplification().run(graph);
            new DeadBranches().run(graph);
            new DeadCode().run(graph);
        }
    }

    private static Set<Node> findConfined(Graph graph) {
        Set<Node> confined = new LinkedHashSet<>();
        for (Block block : graph.blocks) {
            for (Node node : block.nodes) {
                if (node.isAllocation() && isSimple(node)) {
                    confined.add(node);
                }
            }
        }
        for (int b = 0; b < graph.blocks.size() && !confined.isEmpty(); b++) {
            for (List<Node> nodes : List.of(graph.blocks.get(b).phis, graph.blocks.get(b).nodes)) {
                for (Node user : nodes) {
                    for (int i = isLocalUse(user) ? 1 : 0; i < user.inputCount(); i++) {
                        confined.remove(user.input(i));
                    }
                }
            }
        }
        return confined;
    }

    private static boolean isSimple(Node allocation) {
        if (allocation.op == Op.NEW) {
            return allocation.type().referenceStrength() == ReferenceStrength.NONE;
        }
        Node length = allocation.input(0);
        return length.isConstant() && length.value >= 0 && length.value <= MAX_ARRAY_LENGTH;
    }

    /** Whether the node can do without its first input being a real object. */
    private static boolean isLocalUse(Node user) {
        return switch (user.op) {
            case LOAD, STORE -> user.index() == null && user.input(0).isAllocation() && isPartOf(user, user.input(0));
            case LOCK, UNLOCK -> true;
            default -> false;
        };
    }

    /** On a path that cannot be taken, an access may be to an object of another type. */
    private static boolean isPartOf(Node access, Node allocation) {
        GuestClass type = allocation.type();
        if (!type.isArray()) {
            return access.access().location() instanceof GuestField field
                    && !field.isStatic()
                    && type.isSubtypeOf(field.owner());
        }
        long index = access.value - ObjectLayout.ARRAY_DATA_OFFSET >> type.elementShift();
        return access.access() == Access.ofElement(type.elementType().kind())
                && index >= 0
                && index < allocation.input(0).value;
    }
}
