package dev.belljar.jit.passes;

import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.HostMethod;
import dev.belljar.jit.graph.Loop;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.graph.StagedLoop;
import dev.belljar.vm.classfile.Bytecodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The host cannot tell two guest arrays apart, so it will not vectorise a loop that reads one and writes another. This
 * puts a {@link StagedLoop} before such a loop, which writes to an array of the host's and copies that over. The loop itself
 * is left for runs that are short, or that read what they have just written.
 */
public final class StagedStores implements Pass {
    /** The host vectorises no larger a loop. */
    private static final int MAX_NODES = 24;

    private static final Set<String> NARROW_OPERATIONS =
            Set.of("iadd", "isub", "imul", "ineg", "iand", "ior", "ixor", "i2b", "i2c", "i2s");
    private static final Set<String> WIDE_OPERATIONS = Set.of(
            "iadd", "isub", "imul", "ineg", "iand", "ior", "ixor", "ladd", "lsub", "lmul", "lneg", "land", "lor",
            "lxor", "fadd", "fsub", "fmul", "fdiv", "fneg", "dadd", "dsub", "dmul", "ddiv", "dneg", "i2f", "i2d", "f2d",
            "d2f");
    private static final Set<String> SHIFTS = Set.of("ishl", "ishr", "iushr", "lshl", "lshr", "lushr");
    private static final Set<String> FUNCTIONS = Set.of("abs", "fma", "max", "min", "sqrt");

    @Override
    public void run(Graph graph) {
        for (Loop loop : graph.loops) {
            CountedLoop counted = loop.innermost && loop.header.phis.size() == 1 ? CountedLoop.find(graph, loop) : null;
            Node store = counted != null && counted.risesByAtMost(1) && !counted.testsNextValue()
                    ? onlyEffect(counted)
                    : null;
            List<Node> terms = new ArrayList<>();
            if (counted != null
                    && store != null
                    && collect(counted, store, store, terms)
                    && gains(counted, store, terms)) {
                stage(graph, counted, store, terms);
            }
        }
    }

    /** The store, if the loop does nothing else, and has no other way through or out. */
    private static @Nullable Node onlyEffect(CountedLoop counted) {
        List<Node> effects = counted.loop.nodes().stream()
                .filter(node -> !node.isRemovable() && node.op != Op.GOTO && node != counted.test)
                .toList();
        Node effect = effects.size() == 1 ? effects.getFirst() : null;
        return effect != null && effect.op == Op.STORE && counted.isInRangeAt(effect) ? effect : null;
    }

    /** Adds the node and all that it is computed from, once for each use. False if that has no vector form. */
    private static boolean collect(CountedLoop counted, Node store, Node node, List<Node> terms) {
        terms.add(node);
        if (counted.loop.isInvariant(node)) {
            return true;
        }
        if (terms.size() > MAX_NODES || !hasVectorForm(counted, node, isNarrow(store))) {
            return false;
        }
        if (node.op == Op.LOAD || node.op == Op.STORE) {
            terms.add(node.input(0));
            boolean sameLanes =
                    node.access().indexShift() == store.access().indexShift() || !(isNarrow(node) || isNarrow(store));
            return sameLanes && (node != store || collect(counted, store, node.lastInput(), terms));
        }
        return IntStream.range(0, node.inputCount()).allMatch(i -> collect(counted, store, node.input(i), terms));
    }

    private static boolean isNarrow(Node access) {
        return 1 << access.access().indexShift() < Integer.BYTES;
    }

    private static boolean hasVectorForm(CountedLoop counted, Node node, boolean narrow) {
        return switch (node.op) {
            case LOAD, STORE ->
                node.index() != null
                        && node.access().isElement()
                        && node.access().kind() != 'L'
                        && counted.loop.isInvariant(node.input(0))
                        && counted.offsetOf(node.input(1)) != null;
            case ARITHMETIC -> {
                String name = Bytecodes.name((int) node.value);
                yield (narrow ? NARROW_OPERATIONS : WIDE_OPERATIONS).contains(name)
                        || (!narrow && SHIFTS.contains(name) && counted.loop.isInvariant(node.input(1)));
            }
            case FUNCTION ->
                !narrow
                        && node.kind != 'J'
                        && FUNCTIONS.contains(node.data(HostMethod.class).name());
            default -> false;
        };
    }

    /** The host copes with a single array by itself, and nothing helps a loop that reads its last result. */
    private static boolean gains(CountedLoop counted, Node store, List<Node> terms) {
        long storeOffset = Objects.requireNonNull(counted.offsetOf(store.input(1)));
        boolean readsAnother = false;
        for (Node load : loadsAmong(counted, terms)) {
            if (load.input(0) != store.input(0)) {
                readsAnother = true;
            } else if (Objects.requireNonNull(counted.offsetOf(load.input(1))) < storeOffset) {
                return false;
            }
        }
        return readsAnother;
    }

    private static List<Node> loadsAmong(CountedLoop counted, List<Node> terms) {
        return terms.stream()
                .filter(term -> term.op == Op.LOAD && !counted.loop.isInvariant(term))
                .distinct()
                .toList();
    }

    private static void stage(Graph graph, CountedLoop counted, Node store, List<Node> terms) {
        int cap = counted.confine();
        Node end =
                counted.compute(Bytecodes.L2I, counted.compute(Bytecodes.LADD, counted.last(), graph.constant('J', 1)));
        List<Node> rivals = loadsAmong(counted, terms).stream()
                .filter(load -> load.access().equals(store.access()))
                .toList();
        Node staged = graph.node(Op.STAGED_LOOP, 'I', counted.counter.input(0), end)
                .with(0, new StagedLoop(counted.counter, store, rivals, cap));
        terms.stream()
                .filter(term -> term.block != null && counted.loop.isInvariant(term))
                .distinct()
                .forEach(staged::addInput);
        counted.startAt(counted.loop.preheader().insertBeforeLast(staged), cap);
    }
}
