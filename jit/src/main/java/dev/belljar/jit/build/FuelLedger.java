package dev.belljar.jit.build;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Node;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps count of fuel while a graph is built, so that the code need not. What a path has burnt is a constant, and is paid
 * only where paths with different debts meet. One check covers all that follow it up to the next call or loop: if it fails,
 * the interpreter finds the very block at which the fuel runs out.
 */
final class FuelLedger {
    /**
     * @param check the last check, if no call or loop has come since
     * @param paidSinceCheck the most that any path from there has paid
     */
    private record Balance(int unpaid, @Nullable Node check, int paidSinceCheck) {}

    private static final Balance SETTLED = new Balance(0, null, 0);

    private final Map<Block, Integer> unpaidAtStart = new HashMap<>();
    private final Map<Block, Balance> atEnd = new HashMap<>();

    private Balance balance(Block block) {
        return atEnd.getOrDefault(block, SETTLED);
    }

    int unpaid(Block block) {
        return balance(block).unpaid;
    }

    boolean hasCheck(Block block) {
        return balance(block).check != null;
    }

    void startCheck(Block block, Node check) {
        atEnd.put(block, new Balance(unpaid(block), check, 0));
    }

    void endCheck(Block block) {
        atEnd.computeIfPresent(block, (_, balance) -> new Balance(balance.unpaid, null, 0));
    }

    void burn(Block block, int bytecodes, boolean checks) {
        Balance before = balance(block);
        int unpaid = before.unpaid + bytecodes;
        atEnd.put(block, new Balance(unpaid, before.check, before.paidSinceCheck));
        if (checks) {
            Node check = Objects.requireNonNull(before.check);
            check.value = Math.max(check.value, unpaid + before.paidSinceCheck);
        }
    }

    /** Follows an edge, and returns what must be paid on it. */
    int carry(Block from, Block to) {

        Balance arriving = balance(from);
        Integer agreed = unpaidAtStart.putIfAbsent(to, arriving.unpaid);
        if (agreed == null) {
            atEnd.put(to, arriving);
            return 0;
        }
        int due = arriving.unpaid - agreed;
        if (to.nodes.isEmpty()) {
            Balance others = balance(to);
            atEnd.put(
                    to,
                    new Balance(
                            agreed,
                            others.check == arriving.check ? others.check : null,
                            Math.max(others.paidSinceCheck, arriving.paidSinceCheck + due)));
        }
        return due;
    }
}
