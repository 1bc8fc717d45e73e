package dev.belljar.jit.graph;

import dev.belljar.api.Belljar;
import dev.belljar.api.Engine;
import dev.belljar.gc.ObjectLayout;
import dev.belljar.jit.passes.Pass;
import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.runtime.Vm;
import java.lang.reflect.Field;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/** Builds a small graph node by node, at the end of the current block. */
public abstract class GraphFixture {
    /** Classes and exits need a real VM. All tests share this one, and change nothing in it. */
    private static final Vm VM = boot();

    protected static final GuestClass STRING = VM.core().string();
    /** Any class will do that has three int fields and a reference. */
    private static final GuestClass HOLDER =
            VM.loading().findLoaded(VM.loading().bootLoader(), "java/util/Hashtable");

    protected static final Access FIELD = Access.of('I', HOLDER.members().field("count"));
    protected static final Access OTHER_FIELD = Access.of('I', HOLDER.members().field("threshold"));
    protected static final Access REFERENCE = Access.of('L', HOLDER.members().field("table"));
    protected static final Access VOLATILE = new Access('I', HOLDER.members().field("modCount"), 0, true);
    private static final List<Access> FIELDS = List.of(FIELD, OTHER_FIELD, REFERENCE, VOLATILE);

    protected final Graph graph = new Graph();
    protected Block block = graph.entry;
    private final RegisterCode code = unmarkedCode();

    protected final Node x = parameter('I');
    protected final Node y = parameter('I');
    protected final Node p = parameter('L');
    protected final Node q = parameter('L');

    private static Vm boot() {
        Belljar belljar = Belljar.builder().engine(Engine.INTERPRETED).build();
        belljar.call("java.lang.Math", "abs", 1);
        try {
            Field vm = Belljar.class.getDeclaredField("vm");
            vm.setAccessible(true);
            return (Vm) vm.get(belljar);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    private static RegisterCode unmarkedCode() {
        RegisterCode shared = STRING.members().method("length", "()I").registerCode();
        return new RegisterCode(shared.method(), shared.address(), shared.outline());
    }

    protected static int offsetOf(Access field) {
        return Long.BYTES * (1 + FIELDS.indexOf(field));
    }

    protected final Node parameter(char kind) {
        return add(graph.node(Op.PARAMETER, kind).with(graph.nodeCount(), null));
    }

    protected final Node add(Node node) {
        return block.append(node);
    }

    protected Node integer(int value) {
        return graph.integer(value);
    }

    protected Node nothing() {
        return graph.constant('L', 0);
    }

    protected Node compute(int bytecode, Node... inputs) {
        return add(graph.arithmetic(bytecode, inputs));
    }

    protected Node load(Access field, Node base) {
        return add(graph.node(Op.LOAD, field.kind(), base).with(offsetOf(field), field));
    }

    protected Node store(Access field, Node base, Node value) {
        Node store = add(graph.node(Op.STORE, 'V', base, value).with(offsetOf(field), field));
        store.needsBarrier = field.kind() == 'L';
        return store;
    }

    protected Node loadElement(char kind, Node array, Node index) {
        return add(
                graph.node(Op.LOAD, kind, array, index).with(ObjectLayout.ARRAY_DATA_OFFSET, Access.ofElement(kind)));
    }

    protected Node storeElement(char kind, Node array, Node index, Node value) {
        return add(graph.node(Op.STORE, 'V', array, index, value)
                .with(ObjectLayout.ARRAY_DATA_OFFSET, Access.ofElement(kind)));
    }

    protected Node length(Node array) {
        return add(graph.node(Op.LOAD, 'I', array).with(ObjectLayout.ARRAY_LENGTH_OFFSET, Access.ARRAY_LENGTH));
    }

    protected Node allocate() {
        Node object = add(graph.node(Op.NEW, 'L').with(0, HOLDER));
        object.stamp = Stamp.exactly(HOLDER);
        return object;
    }

    protected Node call(Node... arguments) {
        return add(graph.node(Op.CALL, 'V', arguments));
    }

    protected Node guard(Condition condition, Node left, Node right, Node... live) {
        Node guard = add(graph.guard(condition, left, right));
        guard.exit = exit(live);
        return guard;
    }

    private ExitPoint exit(Node... live) {
        BitSet registers = new BitSet();
        registers.set(0, live.length);
        return new ExitPoint(new State(code, 0, registers, live, null), ExitReason.UNEXPECTED, 0);
    }

    /** As if earlier code had left for this reason. */
    protected void hasHappened(ExitReason reason) {
        code.mark(0, reason.mark);
    }

    /** Branches, builds both arms and joins them. */
    protected void either(Condition condition, Node left, Node right, Runnable ifTrue, Runnable ifFalse) {
        Block fork = block;
        add(graph.node(Op.IF, 'V', left, right).with(0, condition));
        Block join = graph.newBlock();
        for (Runnable arm : List.of(ifTrue, ifFalse)) {
            enterFrom(fork);
            arm.run();
            jump(join);
        }
        block = join;
    }

    /** Builds {@code for (i = first; i STAYS limit; i += stride) body(i)}, and returns its header. */
    protected Block loop(Node first, Condition stays, Node limit, Node stride, Consumer<Node> body) {
        add(graph.node(Op.LOOP_ENTRY, 'V')).exit = exit();
        Block header = graph.newBlock();
        jump(header);
        block = header;
        Node counter = header.addPhi(graph.node(Op.PHI, 'I', first));
        add(graph.node(Op.POLL, 'V'));
        add(graph.node(Op.IF, 'V', counter, limit).with(0, stays));
        enterFrom(header);
        body.accept(counter);
        counter.addInput(compute(Bytecodes.IADD, counter, stride));
        jump(header);
        enterFrom(header);
        return header;
    }

    /** Counts from 0 up to {@link #x}. */
    protected Block loop(Consumer<Node> body) {
        return loop(integer(0), Condition.LT, x, integer(1), body);
    }

    protected static Block withoutPoll(Block header) {
        header.nodes.removeIf(node -> node.op == Op.POLL);
        return header;
    }

    private void enterFrom(Block from) {
        block = graph.newBlock();
        from.linkTo(block);
    }

    private void jump(Block target) {
        add(graph.node(Op.GOTO, 'V'));
        block.linkTo(target);
    }

    /** Ends the graph by returning a value. */
    protected Node finish(Node result) {
        Node end = add(graph.node(Op.RETURN, 'V', result));
        graph.finish();
        return end;
    }

    /** Ends the graph, runs the pass between two checks, and gives the value that is returned afterwards. */
    protected Node run(Pass pass, Node result) {
        Node end = finish(result);
        GraphChecker.check(graph, "building");
        pass.run(graph);
        GraphChecker.check(graph, pass.name());
        return end.input(0);
    }

    protected List<Node> all(Op op) {
        return graph.blocks.stream()
                .flatMap(each -> each.nodes.stream())
                .filter(node -> node.op == op)
                .toList();
    }
}
