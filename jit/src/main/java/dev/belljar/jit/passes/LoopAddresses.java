package dev.belljar.jit.passes;

import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.Loop;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.vm.classfile.Bytecodes;
import java.util.List;

/**
 * Lets the host see that a loop's iterations touch adjacent addresses, so that it folds their offsets and can use vector
 * instructions. It sees that only if the index is the counter plus a constant, and its byte offset fits an int.
 *
 * <p>So the counter gets a cap, and the invariant part of an index moves into the base. Such a base does not keep its
 * array alive: the loop must have no safepoint, and no later pass may share the base with earlier code.
 */
public final class LoopAddresses implements Pass {
    private static final int MAX_STRIDE = 64;

    @Override
    public void run(Graph graph) {
        for (Loop loop : graph.loops) {
            boolean hasNoSafepoint = loop.innermost && loop.nodes().stream().noneMatch(node -> node.op.isSafepoint());
            CountedLoop counted = hasNoSafepoint ? CountedLoop.find(graph, loop) : null;
            if (counted != null && counted.risesByAtMost(MAX_STRIDE)) {
                simplify(graph, counted);
            }
        }
    }

    private static void simplify(Graph graph, CountedLoop counted) {
        List<Node> accesses = counted.loop.nodes().stream()
                .filter(node -> walksAnArray(counted, node))
                .toList();
        if (!accesses.isEmpty()) {
            // The counter now moves less than half the range of an int, so no index can wrap round to a valid one.
            counted.confine();
        }
        for (Node access : accesses) {
            if (counted.offsetOf(access.input(1)) == null) {
                moveOffsetIntoBase(graph, counted, access);
            }
        }
    }

    private static boolean walksAnArray(CountedLoop counted, Node node) {
        return (node.op == Op.LOAD || node.op == Op.STORE)
                && node.index() != null
                && node.access().isElement()
                && !node.needsBarrier
                && counted.loop.isInvariant(node.input(0))
                && followsCounter(counted, node.input(1));
    }

    /** Whether the index is the counter plus an invariant. */
    private static boolean followsCounter(CountedLoop counted, Node index) {
        boolean adds = index.isArithmetic(Bytecodes.IADD);
        if (!adds && !index.isArithmetic(Bytecodes.ISUB)) {
            return index == counted.counter;
        }
        return counted.loop.isInvariant(index.input(1))
                ? followsCounter(counted, index.input(0))
                : adds && counted.loop.isInvariant(index.input(0)) && followsCounter(counted, index.input(1));
    }

    private static void moveOffsetIntoBase(Graph graph, CountedLoop counted, Node access) {
        Node offset =
                counted.compute(Bytecodes.LSUB, counted.widen(firstValueOf(counted, access.input(1))), counted.first());
        Node bytes = counted.compute(
                Bytecodes.LSHL, offset, graph.integer(access.access().indexShift()));
        access.setInput(0, counted.compute(Bytecodes.LADD, access.input(0), bytes));
        access.setInput(1, counted.counter);
    }

    private static Node firstValueOf(CountedLoop counted, Node index) {
        if (index == counted.counter) {
            return index.input(0);
        }
        return counted.loop.isInvariant(index)
                ? index
                : counted.compute(
                        (int) index.value,
                        firstValueOf(counted, index.input(0)),
                        firstValueOf(counted, index.input(1)));
    }
}
