package dev.belljar.jit.build;

import dev.belljar.jit.graph.Access;
import dev.belljar.jit.graph.Bailout;
import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.ExitPoint;
import dev.belljar.jit.graph.ExitReason;
import dev.belljar.jit.graph.Folding;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.HostMethod;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.graph.Stamp;
import dev.belljar.jit.graph.State;
import dev.belljar.jit.graph.ValueTable;
import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.code.Ops;
import dev.belljar.vm.runtime.Vm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Appends nodes at the end of the current block, folding them and reusing what dominates them. */
final class Builder {
    /** The two ways on from a branch. One that cannot be taken is null. */
    record Arms(@Nullable Block ifTrue, @Nullable Block ifFalse) {}

    private record Restart(ExitPoint exit, int firstLaterId) {}

    private record Fact(Block block, Stamp stamp) {}

    private static final int MAX_NODES = 20_000;

    final Graph graph = new Graph();
    final Dependencies dependencies;
    final Vm vm;
    private final ValueTable values = new ValueTable();
    private final FuelLedger fuel = new FuelLedger();
    private final Map<Node, List<Fact>> facts = new HashMap<>();
    private final Map<Node, Test> testsByResult = new HashMap<>();
    /** For each open block, an exit from which the interpreter can come to its end again without harm. */
    private final Map<Block, Restart> reusableExits = new HashMap<>();

    private @Nullable Block current = graph.entry;
    private @Nullable Frame frame;
    private int size;

    Builder(Dependencies dependencies) {
        this.dependencies = dependencies;
        this.vm = dependencies.vm();
    }

    Frame frame() {
        return Objects.requireNonNull(frame);
    }

    void setFrame(Frame newFrame) {
        frame = newFrame;
    }

    /** The number of nodes that have been placed in blocks. */
    int size() {
        return size;
    }

    Block block() {
        return Objects.requireNonNull(current);
    }

    /** Goes on at the end of a block. Returns whether there is one. */
    boolean resume(@Nullable Block block) {
        current = block;
        return block != null;
    }

    /** Leaves the current block open, to be resumed or joined later. */
    Block suspend() {
        Block open = block();
        current = null;
        return open;
    }

    Node add(Node node) {
        Node folded = Folding.fold(graph, node);
        if (folded != node) {
            return folded;
        }
        if (node.isRepeatable()) {
            Node earlier = values.find(node, block());
            if (earlier != null) {
                return earlier;
            }
            values.add(node);
        } else if ((node.op == Op.STORE && !fillsUnseenObject(node)) || node.clobbersMemory()) {
            reusableExits.remove(block());
        }
        if (node.op.isSafepoint()) {
            node.scope = frame().scope();
            node.unpaidFuel = fuel.unpaid(block());
        }
        if (node.op.effect == Op.Effect.CALLS) {
            fuel.endCheck(block());
        }
        if (++size > MAX_NODES) {
            throw new Bailout("the method is too large");
        }
        return block().append(node);
    }

    /** An object that was made after the current exit's place would be made afresh by the interpreter. */
    private boolean fillsUnseenObject(Node store) {
        Restart restart = reusableExits.get(block());
        return restart != null && store.input(0).isAllocation() && store.input(0).id >= restart.firstLaterId;
    }

    /** Adds a node whose slow path may throw. If a handler could care, the interpreter does the work again instead. */
    Node addFallible(Node node) {
        node.exit = frame().isCoveredByHandler() ? exitPoint() : null;
        return add(node);
    }

    Node integer(int value) {
        return graph.integer(value);
    }

    Node nullReference() {
        return graph.constant('L', 0);
    }

    /** A constant of any kind. An object must have been read since the last poll, or be kept alive by its class. */
    Node constant(char kind, long bits) {
        Node constant = graph.constant(Ops.registerKind(kind), bits);
        if (kind == 'L' && bits != 0 && !constant.stamp.nonNull()) {
            dependencies.add(bits);
            constant.stamp = Stamp.exactly(vm.classes().of(bits));
        }
        return constant;
    }

    Node arithmetic(int bytecode, Node... inputs) {
        return add(graph.arithmetic(bytecode, inputs));
    }

    /** Calls a host method as a function, a leaf call or a call of the runtime. */
    Node callHost(Op op, char kind, HostMethod method, Node... inputs) {
        return add(graph.node(op, kind, inputs).with(0, method));
    }

    Node load(Access access, Node base, @Nullable Node index, long offset) {
        return add(memoryNode(Op.LOAD, Ops.registerKind(access.kind()), access, base, index, offset));
    }

    void store(Access access, Node base, @Nullable Node index, long offset, Node value) {
        Node narrowed = switch (access.kind()) {
            case 'Z' -> arithmetic(Bytecodes.IAND, value, integer(1));
            case 'B' -> arithmetic(Bytecodes.I2B, value);
            case 'C' -> arithmetic(Bytecodes.I2C, value);
            case 'S' -> arithmetic(Bytecodes.I2S, value);
            default -> value;
        };
        Node store = memoryNode(Op.STORE, 'V', access, base, index, offset);
        store.addInput(narrowed);
        store.needsBarrier = access.kind() == 'L' && base.kind == 'L' && !value.is(0);
        add(store);
    }

    private Node memoryNode(Op op, char kind, Access access, Node base, @Nullable Node index, long offset) {
        if (index == null || index.isConstant()) {
            return graph.node(op, kind, base)
                    .with(offset + (index == null ? 0 : index.value << access.indexShift()), access);
        }
        return graph.node(op, kind, base, index).with(offset, access);
    }

    /** Everything that is known of a reference here. */
    Stamp stampOf(Node value) {
        return stampOf(value, block());
    }

    private Stamp stampOf(Node value, Block where) {
        Stamp stamp = value.stamp;
        for (Fact fact : facts.getOrDefault(value, List.of())) {
            if (fact.block.dominates(where)) {
                stamp = stamp.and(fact.stamp);
            }
        }
        return stamp;
    }

    void learn(Node value, Stamp stamp) {
        learn(value, stamp, block());
    }

    private void learn(Node value, Stamp stamp, Block where) {
        if (!value.isConstant()) {
            facts.computeIfAbsent(value, _ -> new ArrayList<>(2)).add(new Fact(where, stamp));
        }
    }

    private void learn(Test test, Block where) {
        values.assume(graph, test.condition(), test.left(), test.right(), where);
        if (test.condition() == Condition.EQ && test.subject() != null) {
            learn(test.subject(), test.stampIfEqual(), where);
        } else if (test.condition() == Condition.NE
                && test.left().kind == 'L'
                && test.right().is(0)) {
            learn(test.left(), Stamp.NON_NULL, where);
        }
    }

    /** A test of two values, which looks through a comparison that has been turned into an int. */
    Test test(Condition condition, Node left, Node right) {
        if (left.isConstant() && !right.isConstant() && !condition.isUnsigned()) {
            return test(condition.mirrored(), right, left);
        }
        if (right.is(0) && left.isArithmetic(Bytecodes.LCMP) && !condition.isUnsigned()) {
            return test(condition, left.input(0), left.input(1));
        }
        Test inner = right.is(0) && (condition == Condition.EQ || condition == Condition.NE)
                ? testsByResult.get(left)
                : null;
        return inner == null ? new Test(condition, left, right) : condition == Condition.NE ? inner : inner.negated();
    }

    Test settled(boolean outcome) {
        return new Test(outcome ? Condition.EQ : Condition.NE, integer(0), integer(0));
    }

    Test isNonNull(Node value) {
        return test(Condition.NE, value, nullReference());
    }

    @Nullable
    Boolean decide(Test test) {
        if (test.left().kind == 'L'
                && test.right().is(0)
                && stampOf(test.left()).nonNull()) {
            return test.condition() == Condition.NE;
        }
        return values.decide(test.condition(), test.left(), test.right(), block());
    }

    /** The outcome of a test as 1 or 0. */
    Node toInt(Test test) {
        Boolean known = decide(test);
        if (known != null) {
            return integer(known ? 1 : 0);
        }
        Node result = add(graph.node(Op.COMPARE, 'I', test.left(), test.right()).with(0, test.condition()));
        testsByResult.put(result, test);
        return result;
    }

    /** Goes on only if the test holds. Otherwise the interpreter takes over, and its profile will show what happened. */
    void guard(Test test) {
        guard(test, ExitReason.UNEXPECTED);
    }

    void guard(Test test, ExitReason reason) {
        Boolean known = decide(test);
        if (known != null && known) {
            return;
        }
        ExitPoint exit = reason == ExitReason.UNEXPECTED ? exitPoint() : newExit(frame().stateBefore(), reason);
        if (known != null) {
            exit(exit);
            throw new PathEnded();
        }
        Node guard = graph.guard(test.condition(), test.left(), test.right());
        guard.exit = exit;
        add(guard);
        learn(test, block());
    }

    /** An exit to a state that the code is in now. */
    ExitPoint newExit(State state, ExitReason reason) {
        return new ExitPoint(state, reason, fuel.unpaid(block()));
    }

    /** Counts bytecodes. The interpreter fetches more fuel when a check finds that the thread's share has run out. */
    void burnFuel(int bytecodes, boolean checks) {
        if (checks && !fuel.hasCheck(block())) {
            Node check = graph.node(Op.CHECK_FUEL, 'V');
            check.exit = exitPoint();
            fuel.startCheck(block(), add(check));
        }
        fuel.burn(block(), bytecodes, checks);
    }

    ExitPoint exitPoint() {
        return reusableExits.computeIfAbsent(
                        block(),
                        _ -> new Restart(newExit(frame().stateBefore(), ExitReason.UNEXPECTED), graph.nodeCount()))
                .exit;
    }

    void exit(ExitPoint exit) {
        end(graph.node(Op.EXIT, 'V')).exit = exit;
    }

    /** Gives up on the path here. The result is for the caller to throw. */
    PathEnded leave() {
        exit(exitPoint());
        return new PathEnded();
    }

    /** Ends the current block with a node that has no successors. */
    Node end(Node last) {
        last.unpaidFuel = fuel.unpaid(block());
        return suspend().append(last);
    }

    /** Ends the current block with a node that has a new block for each successor. */
    List<Block> fork(Node last, int ways) {
        Block from = suspend();
        from.append(last);
        size++;
        for (int i = 0; i < ways; i++) {
            Block successor = graph.newBlock();
            from.linkTo(successor);
            fuel.carry(from, successor);
            Restart restart = reusableExits.get(from);
            if (restart != null) {
                reusableExits.put(successor, restart);
            }
        }
        return from.successors;
    }

    Arms branch(Test test) {
        Boolean known = decide(test);
        if (known != null) {
            return known ? new Arms(suspend(), null) : new Arms(null, suspend());
        }
        List<Block> arms =
                fork(graph.node(Op.IF, 'V', test.left(), test.right()).with(0, test.condition()), 2);
        learn(test, arms.get(0));
        learn(test.negated(), arms.get(1));
        return new Arms(arms.get(0), arms.get(1));
    }

    /** A branch whose other arm is an exit. */
    Arms branchOrLeave(Test test) {
        try {
            guard(test);
            return new Arms(suspend(), null);
        } catch (PathEnded ended) {
            return new Arms(null, null);
        }
    }

    void jump(Block from, Block to) {
        int due = fuel.carry(from, to);
        if (due != 0) {
            from.append(graph.node(Op.PAY_FUEL, 'V').with(due, null));
            reusableExits.remove(from);
        }
        from.append(graph.node(Op.GOTO, 'V'));
        from.linkTo(to);
    }

    /** Goes on in a new block, to which back edges will lead. */
    Block openLoop() {
        Block header = graph.newBlock();
        jump(suspend(), header);
        fuel.endCheck(header);
        current = header;
        return header;
    }

    /** Goes on where these open blocks meet. */
    void join(List<Block> open) {
        if (open.size() == 1) {
            current = open.getFirst();
            return;
        }
        Block merge = graph.newBlock();
        Restart shared = reusableExits.get(open.getFirst());
        for (Block from : open) {
            jump(from, merge);
            shared = reusableExits.get(from) == shared ? shared : null;
        }
        if (shared != null) {
            reusableExits.put(merge, shared);
        }
        current = merge;
    }

    /** The value that has one of these on each way into the block just joined. */
    Node merge(List<Node> incoming) {
        Node first = incoming.getFirst();
        if (incoming.size() == 1) {
            return first;
        }
        boolean same = true;
        boolean mayBeNull = false;
        Stamp stamp = null;
        for (int i = 0; i < incoming.size(); i++) {
            Node value = incoming.get(i);
            same &= value == first;
            mayBeNull |= value.is(0);
            if (value.kind == 'L' && !value.is(0)) {
                Stamp here = stampOf(value, block().predecessors.get(i));
                stamp = stamp == null ? here : stamp.or(here);
            }
        }
        Node merged = same ? first : block().addPhi(graph.node(Op.PHI, first.kind, incoming.toArray(new Node[0])));
        if (stamp != null && !same) {
            merged.stamp = mayBeNull ? new Stamp(stamp.type(), stamp.exact(), false) : stamp;
        } else if (stamp != null && !stamp.equals(stampOf(first))) {
            learn(first, stamp);
        }
        return merged;
    }
}
