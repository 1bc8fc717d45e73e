package dev.belljar.benchmarks.guest.programs;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.LongSupplier;

/** Shortest paths over a random graph, with a priority queue of records. */
public final class ShortestPaths implements LongSupplier {
    private record Edge(int to, int length) {}

    private record Visit(int node, long distance) {}

    private final List<List<Edge>> graph = new ArrayList<>();

    public ShortestPaths() {
        Random random = new Random(1);
        for (int node = 0; node < 20_000; node++) {
            graph.add(random.ints(4, 0, 20_000)
                    .mapToObj(to -> new Edge(to, 1 + to % 97))
                    .toList());
        }
    }

    @Override
    public long getAsLong() {
        BitSet done = new BitSet();
        PriorityQueue<Visit> queue = new PriorityQueue<>(Comparator.comparingLong(Visit::distance));
        long total = 0;
        for (Visit visit = new Visit(0, 0); visit != null; visit = queue.poll()) {
            if (!done.get(visit.node)) {
                done.set(visit.node);
                total += visit.distance;
                for (Edge edge : graph.get(visit.node)) {
                    if (!done.get(edge.to)) {
                        queue.add(new Visit(edge.to, visit.distance + edge.length));
                    }
                }
            }
        }
        return total;
    }
}
