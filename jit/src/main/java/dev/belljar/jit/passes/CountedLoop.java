package dev.belljar.jit.passes;

import dev.belljar.jit.graph.Access;
import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.ExitPoint;
import dev.belljar.jit.graph.ExitReason;
import dev.belljar.jit.graph.Folding;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.HostMethod;
import dev.belljar.jit.graph.Loop;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.runtime.Helpers;
import dev.belljar.vm.classfile.Bytecodes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A loop that steps an int towards an invariant limit. It builds, before the loop, the values that describe the
 * counter's range. They are longs, so none of them overflows.
 */
final class CountedLoop {
    private static final int MAX_OFFSET_BYTES = (1 << 30) - (1 << 20);

    final Loop loop;
    final Node counter;

    private final Graph graph;
    private final Node stride;
    private final Condition condition;
    private final Node limit;
    /** The guard or branch that keeps the loop going. */
    final Node test;

    private final Map<List<Object>, Node> placed = new HashMap<>();
    private boolean checkedAgainstWrapping;

    private CountedLoop(Graph graph, Loop loop, Node counter, Node stride, Condition condition, Node limit, Node test) {
        this.graph = graph;
        this.loop = loop;
        this.counter = counter;
        this.stride = stride;
        this.condition = condition;
        this.limit = limit;
        this.test = test;
    }

    static @Nullable CountedLoop find(Graph graph, Loop loop) {
        for (Block block : loop.blocks) {
            if (block.loop == loop && loop.runsEveryIteration(block)) {
                for (Node node : block.nodes) {
                    CountedLoop counted = node.op == Op.GUARD || node.op == Op.IF ? match(graph, loop, node) : null;
                    if (counted != null) {
                        return counted;
                    }
                }
            }
        }
        return null;
    }

    private static @Nullable CountedLoop match(Graph graph, Loop loop, Node test) {
        Condition stays = test.condition();
        if (test.op == Op.IF) {
            boolean firstStays = loop.contains(test.block().successors.get(0));
            if (firstStays == loop.contains(test.block().successors.get(1))) {
                return null;
            }
            stays = firstStays ? stays : stays.negated();
        }
        boolean swapped = loop.isInvariant(test.input(0));
        Node tested = test.input(swapped ? 1 : 0);
        Node counter = tested.isArithmetic(Bytecodes.IADD) ? tested.input(0) : tested;
        Node limit = test.input(swapped ? 0 : 1);
        if (stays.isUnsigned()
                || stays == Condition.EQ
                || stays == Condition.NE
                || counter.op != Op.PHI
                || counter.kind != 'I'
                || counter.block != loop.header
                || !loop.isInvariant(limit)) {
            return null;
        }
        stays = swapped ? stays.mirrored() : stays;
        Node stride = strideOf(loop, counter);
        boolean rises = stays == Condition.LT || stays == Condition.LE;
        boolean testsCounter = tested == counter || tested == counter.input(1);
        boolean approaches =
                stride != null && (stride.isConstant() ? stride.value != 0 && stride.value > 0 == rises : rises);
        return testsCounter && approaches
                ? new CountedLoop(graph, loop, counter, Objects.requireNonNull(stride), stays, limit, test)
                : null;
    }

    private static @Nullable Node strideOf(Loop loop, Node counter) {
        Node stride = null;
        for (int i = 1; i < counter.inputCount(); i++) {
            Node next = counter.input(i);
            if (!next.isArithmetic(Bytecodes.IADD)
                    || next.input(0) != counter
                    || !loop.isInvariant(next.input(1))
                    || (stride != null && stride != next.input(1))) {
                return null;
            }
            stride = next.input(1);
        }
        return stride;
    }

    /** Whether the test is of the value for the next round, as in a do loop, so that the first round is not tested. */
    boolean testsNextValue() {
        return test.input(0) != counter && test.input(1) != counter;
    }

    /** Whether the counter is between its first and its last value when this node runs. */
    boolean isInRangeAt(Node node) {
        if (testsNextValue()) {
            return true;
        }
        Block block = test.block();
        return node.block == block
                ? block.nodes.indexOf(test) < block.nodes.indexOf(node)
                : block.dominates(node.block());
    }

    boolean rises() {
        return condition == Condition.LT || condition == Condition.LE;
    }

    /** Whether the counter goes up by a constant that is no larger than this. */
    boolean risesByAtMost(int step) {
        return rises() && stride.isConstant() && stride.value <= step;
    }

    /**
     * Guards that a rising counter stays within a cap on either side of zero, and restates its ends so that the host can
     * see that. No byte offset then overflows an int.
     *
     * @return the cap
     */
    int confine() {
        int widestShift = loop.nodes().stream()
                .mapToInt(node -> node.data instanceof Access access ? access.indexShift() : 0)
                .max()
                .orElseThrow();
        int cap = MAX_OFFSET_BYTES >> widestShift;
        ExitPoint exit = loop.entryExit().because(ExitReason.LONG_LOOP);
        Node start = counter.input(0);
        guard(Condition.LT, limit, graph.integer(cap), exit);
        guard(Condition.GT, start, graph.integer(-cap), exit);
        guard(Condition.LT, start, graph.integer(cap), exit);
        startAt(start, cap);
        if (!limit.isConstant()) {
            test.setInput(loop.isInvariant(test.input(0)) ? 0 : 1, call(Helpers.MIN, limit, cap));
        }
        return cap;
    }

    /** The value must be within the cap. */
    void startAt(Node start, int cap) {
        counter.setInput(0, start.isConstant() ? start : call(Helpers.WITHIN, start, cap));
    }

    private Node call(HostMethod function, Node value, int constant) {
        return place(
                graph.node(Op.FUNCTION, 'I', value, graph.integer(constant)).with(0, function));
    }

    /** The constant by which an index exceeds the counter, if it is that simple. */
    @Nullable
    Long offsetOf(Node index) {
        if (index == counter) {
            return 0L;
        }
        boolean simple = index.isArithmetic(Bytecodes.IADD)
                && index.input(0) == counter
                && index.input(1).isConstant();
        return simple ? index.input(1).value : null;
    }

    Node first() {
        return widen(counter.input(0));
    }

    /** The furthest value that a round can run with. */
    private Node bound() {
        int adjustment = condition == Condition.LT ? -1 : condition == Condition.GT ? 1 : 0;
        Node passing = compute(Bytecodes.LADD, widen(limit), graph.constant('J', adjustment));
        return testsNextValue()
                ? place(graph.node(Op.FUNCTION, 'J', passing, first())
                        .with(0, rises() ? Helpers.LONG_MAX : Helpers.LONG_MIN))
                : passing;
    }

    /** How far the counter has to go. It is negative if the loop does not run at all. */
    Node span() {
        return rises() ? compute(Bytecodes.LSUB, bound(), first()) : compute(Bytecodes.LSUB, first(), bound());
    }

    Node step() {
        return rises() ? widen(stride) : compute(Bytecodes.LNEG, widen(stride));
    }

    /** A value that the counter does not get beyond, if the loop runs. It is the last one if the stride is constant. */
    Node last() {
        if (!stride.isConstant() || Math.abs(stride.value) == 1) {
            return bound();
        }
        return compute(
                Bytecodes.LADD,
                first(),
                compute(Bytecodes.LMUL, compute(Bytecodes.LDIV, span(), step()), widen(stride)));
    }

    /** Makes sure that the counter moves towards its limit and cannot wrap round past it. */
    void guardAgainstWrapping(ExitPoint exit) {
        if (checkedAgainstWrapping) {
            return;
        }
        checkedAgainstWrapping = true;
        guard(Condition.GT, step(), graph.constant('J', 0), exit);
        if (testsNextValue()
                || !(stride.isConstant()
                        && Math.abs(stride.value) == 1
                        && (condition == Condition.LT || condition == Condition.GT))) {
            Node beyond = compute(Bytecodes.LADD, bound(), widen(stride));
            guard(
                    rises() ? Condition.LE : Condition.GE,
                    beyond,
                    graph.constant('J', rises() ? Integer.MAX_VALUE : Integer.MIN_VALUE),
                    exit);
        }
    }

    Node widen(Node value) {
        return compute(Bytecodes.I2L, value);
    }

    Node compute(int bytecode, Node... inputs) {
        return place(graph.arithmetic(bytecode, inputs));
    }

    Node place(Node node) {
        Node folded = Folding.fold(graph, node);
        if (folded != node) {
            return folded;
        }
        Node known = node.op == Op.ARITHMETIC
                ? placed.putIfAbsent(List.of(node.value, node.input(0), node.lastInput()), node)
                : null;
        return known != null ? known : loop.preheader().insertBeforeLast(node);
    }

    void guard(Condition holds, Node left, Node right, ExitPoint exit) {
        place(graph.guard(holds, left, right)).exit = exit;
    }
}
