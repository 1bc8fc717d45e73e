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
import dev.belljar.vm.code.Scope;

/** Drops the poll of an innermost counted loop, under a guard that it is short, so that the host can unroll it. */
public final class ShortLoops implements Pass {
    /** Nodes that may run between two polls: some milliseconds' worth. */
    private static final long MAX_WORK = 1L << 26;

    @Override
    public void run(Graph graph) {
        for (Loop loop : graph.loops) {
            long work = loop.innermost && !ExitReason.LONG_LOOP.hasHappenedAt(loop.entryExit().state)
                    ? workPerIteration(loop)
                    : 0;
            CountedLoop counted = work == 0 ? null : CountedLoop.find(graph, loop);
            if (counted != null) {
                ExitPoint exit = loop.entryExit().because(ExitReason.LONG_LOOP);
                counted.guardAgainstWrapping(exit);
                counted.guard(
                        Condition.LT,
                        counted.span(),
                        counted.compute(Bytecodes.LMUL, counted.step(), graph.constant('J', MAX_WORK / work)),
                        exit);
                if (graph.isSampled) {
                    pollOnLeaving(graph, loop);
                }
                loop.header.nodes.removeIf(node -> node.op == Op.POLL);
            }
        }
    }

    /** A sample that falls due in the loop would otherwise be taken at the next poll, in some other method. */
    private static void pollOnLeaving(Graph graph, Loop loop) {
        Scope scope = loop.header.nodes.stream()
                .filter(node -> node.op == Op.POLL)
                .findFirst()
                .orElseThrow()
                .scope;
        for (Block block : loop.blocks) {
            for (Block next : block.successors) {
                if (!loop.contains(next)) {
                    Node poll = graph.node(Op.POLL, 'V');
                    poll.scope = scope;
                    poll.block = next;
                    next.nodes.addFirst(poll);
                }
            }
        }
    }

    /** 0 if there is no telling. */
    private static long workPerIteration(Loop loop) {
        long work = 0;
        for (Block block : loop.blocks) {
            for (Node node : block.nodes) {
                if (node.op.effect == Op.Effect.CALLS
                        || node.op == Op.LEAF_CALL
                        || node.op == Op.READING_CALL
                        || node.op == Op.NEW_ARRAY
                        || node.data == Helpers.SAME_BYTES) {
                    return 0;
                }
                work += node.op == Op.FUNCTION ? 20 : 1;
            }
        }
        return work;
    }
}
