package dev.belljar.jit.passes;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Folding;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.Loop;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reuses the value that a field or an element was last seen to have, on every path, if no store can have changed it. */
public final class LoadElimination implements Pass {
    private static final int MAX_TRACKED = 64;

    private record Place(
            Object location, Node base, @Nullable Node index, long offset) {
        static Place of(Node access) {
            return new Place(access.access().location(), access.input(0), access.index(), access.value);
        }

        boolean mayOverlap(Place other) {
            if (location != other.location) {
                return false;
            }
            boolean otherElement = index == other.index && offset != other.offset;
            return !otherElement
                    && (base == other.base || !(Folding.differ(base, other.base) || Folding.differ(other.base, base)));
        }

        @Override
        public boolean equals(@Nullable Object object) {
            return object instanceof Place other
                    && location == other.location
                    && base == other.base
                    && index == other.index
                    && offset == other.offset;
        }

        @Override
        public int hashCode() {
            return 31 * (31 * base.id + (int) offset) + (index == null ? 0 : index.id);
        }
    }

    @Override
    public void run(Graph graph) {
        List<Map<Place, Node>> knownAtEnd = new ArrayList<>();
        for (Block block : graph.blocks) {
            Map<Place, Node> known = knownAtStart(graph, block, knownAtEnd);
            block.nodes.removeIf(node -> isRedundant(node, known));
            knownAtEnd.add(known);
        }
    }

    private static Map<Place, Node> knownAtStart(Graph graph, Block block, List<Map<Place, Node>> knownAtEnd) {
        Map<Place, Node> known = new LinkedHashMap<>();
        if (block.predecessors.isEmpty()) {
            return known;
        }
        known.putAll(knownAtEnd.get(block.predecessors.getFirst().order));
        Loop loop = block.loopHeaded();
        if (loop != null) {
            Set<Object> written = loop.writtenLocations();
            known.keySet().removeIf(place -> written == null || written.contains(place.location));
        } else if (block.predecessors.size() > 1) {
            for (Block predecessor : block.predecessors) {
                known.keySet().retainAll(knownAtEnd.get(predecessor.order).keySet());
            }
            known.replaceAll((place, first) -> merge(graph, block, place, first, knownAtEnd));
        }
        return known;
    }

    private static Node merge(Graph graph, Block block, Place place, Node first, List<Map<Place, Node>> knownAtEnd) {
        Node[] values = new Node[block.predecessors.size()];
        boolean same = true;
        for (int i = 0; i < values.length; i++) {
            values[i] = Objects.requireNonNull(
                    knownAtEnd.get(block.predecessors.get(i).order).get(place));
            same &= values[i] == first;
        }
        return same ? first : block.addPhi(graph.node(Op.PHI, first.kind, values));
    }

    private static boolean isRedundant(Node node, Map<Place, Node> known) {
        if (node.clobbersMemory()) {
            known.clear();
        } else if ((node.op == Op.LOAD || node.op == Op.STORE) && node.access().isTracked() && !node.isRepeatable()) {
            Place place = Place.of(node);
            Node value = known.get(place);
            if (node.op == Op.LOAD && value != null) {
                node.replaceWith(value);
                return true;
            }
            if (node.op == Op.STORE) {
                known.keySet().removeIf(place::mayOverlap);
            }
            if (known.size() < MAX_TRACKED) {
                known.put(place, node.op == Op.LOAD ? node : node.lastInput());
            }
        }
        return false;
    }
}
