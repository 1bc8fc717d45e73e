package dev.belljar.benchmarks.guest.kernels;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Stresses allocation and collection while a large, slowly renewed structure stays alive. */
public final class BinaryTrees implements LongSupplier {
    private static final int RESIDENT_DEPTH = 11;
    private static final int NODES_PER_DEPTH = 1 << 18;

    private static final class Node {
        final @Nullable Node left;
        final @Nullable Node right;
        final int value;

        Node(@Nullable Node left, @Nullable Node right, int value) {
            this.left = left;
            this.right = right;
            this.value = value;
        }

        long sum() {
            return left == null || right == null ? value : value + left.sum() + right.sum();
        }
    }

    /** About half a million live nodes; each operation replaces one tree by an equal one. */
    private final Node[] forest = new Node[128];

    private int oldest;

    public BinaryTrees() {
        for (int i = 0; i < forest.length; i++) {
            forest[i] = grow(RESIDENT_DEPTH, 1);
        }
    }

    private static Node grow(int depth, int value) {
        if (depth == 0) {
            return new Node(null, null, value);
        }
        return new Node(grow(depth - 1, 2 * value), grow(depth - 1, 2 * value + 1), value);
    }

    @Override
    public long getAsLong() {
        long checksum = forest[oldest].sum();
        forest[oldest] = grow(RESIDENT_DEPTH, 1);
        oldest = (oldest + 1) % forest.length;
        for (int depth = 3; depth <= 15; depth += 4) {
            int trees = NODES_PER_DEPTH >> (depth + 1);
            for (int i = 0; i < trees; i++) {
                checksum = checksum * 31 + grow(depth, i).sum();
            }
        }
        return checksum;
    }
}
