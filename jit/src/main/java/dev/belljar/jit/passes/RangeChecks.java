package dev.belljar.jit.passes;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.ExitPoint;
import dev.belljar.jit.graph.ExitReason;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.Loop;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.runtime.Helpers;
import dev.belljar.vm.classfile.Bytecodes;
import java.util.List;

/**
 * Replaces the bounds checks of a counted loop by one before it, where the index is a linear function of the counter. If
 * the first and the last index are in bounds, all are.
 */
public final class RangeChecks implements Pass {
    @Override
    public void run(Graph graph) {
        for (Loop loop : graph.loops) {
            CountedLoop counted =
                    ExitReason.RANGE.hasHappenedAt(loop.entryExit().state) ? null : CountedLoop.find(graph, loop);
            if (counted == null) {
                continue;
            }
            ExitPoint exit = loop.entryExit().because(ExitReason.RANGE);
            for (Block block : loop.blocks) {
                if (loop.runsEveryIteration(block)) {
                    List<Node> covered = block.nodes.stream()
                            .filter(node -> isCovered(counted, node))
                            .toList();
                    covered.forEach(check -> checkBeforeLoop(graph, counted, check, exit));
                    block.nodes.removeAll(covered);
                }
            }
        }
    }

    private static boolean isCovered(CountedLoop counted, Node node) {
        return node.op == Op.GUARD
                && node.condition() == Condition.BELOW
                && counted.loop.isInvariant(node.input(1))
                && isLinear(counted, node.input(0))
                && counted.isInRangeAt(node);
    }

    private static boolean isLinear(CountedLoop counted, Node index) {
        if (index == counted.counter) {
            return true;
        }
        if (index.op != Op.ARITHMETIC || index.inputCount() != 2) {
            return false;
        }
        boolean leftVaries = !counted.loop.isInvariant(index.input(0));
        Node varying = index.input(leftVaries ? 0 : 1);
        return counted.loop.isInvariant(index.input(leftVaries ? 1 : 0))
                && switch ((int) index.value) {
                    case Bytecodes.IADD, Bytecodes.ISUB -> isLinear(counted, varying);
                    case Bytecodes.IMUL -> varying == counted.counter;
                    default -> false;
                };
    }

    private static void checkBeforeLoop(Graph graph, CountedLoop counted, Node check, ExitPoint exit) {
        counted.guardAgainstWrapping(exit);
        Node first = evaluate(counted, check.input(0), counted.first());
        Node last = evaluate(counted, check.input(0), counted.last());
        Node margin = counted.place(graph.node(Op.FUNCTION, 'J', counted.span(), first, last, check.input(1))
                .with(0, Helpers.RANGE_MARGIN));
        counted.guard(Condition.GE, margin, graph.constant('J', 0), exit);
    }

    /** The exact value of an index for a value of the counter. */
    private static Node evaluate(CountedLoop counted, Node index, Node counterValue) {
        if (index == counted.counter) {
            return counterValue;
        }
        if (counted.loop.isInvariant(index)) {
            return counted.widen(index);
        }
        int onLongs = (int) index.value + Bytecodes.LADD - Bytecodes.IADD;
        return counted.compute(
                onLongs,
                evaluate(counted, index.input(0), counterValue),
                evaluate(counted, index.input(1), counterValue));
    }
}
