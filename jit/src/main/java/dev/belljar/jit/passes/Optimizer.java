package dev.belljar.jit.passes;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.GraphChecker;
import dev.belljar.jit.graph.Op;
import dev.belljar.vm.runtime.VmFault;
import java.util.List;
import java.util.Set;

/** Runs the passes in order. */
public final class Optimizer {
    private static final List<Pass> PASSES = List.of(
            new Simplification(),
            new LoadElimination(),
            new Simplification(),
            new DeadBranches(),
            new DeadCode(),
            new EscapeAnalysis(),
            new LoopInvariants(),
            new Simplification(),
            new LoadElimination(),
            new Simplification(),
            new RangeChecks(),
            new ShortLoops(),
            new Simplification(),
            new DeadBranches(),
            new FreshStores(),
            new InitialStores(),
            new LoopAddresses(),
            new StagedStores());

    private final Set<String> disabled;
    private final boolean checks;

    /**
     * @param disabled the names of the passes to leave out
     * @param checks whether to check the graph after each pass
     */
    public Optimizer(Set<String> disabled, boolean checks) {
        for (String name : disabled) {
            if (PASSES.stream().noneMatch(pass -> pass.name().equals(name))) {
                throw new VmFault("The compiler has no pass named " + name);
            }
        }
        this.disabled = disabled;
        this.checks = checks;
    }

    public void run(Graph graph) {
        check(graph, "building");
        for (Pass pass : PASSES) {
            if (!disabled.contains(pass.name())) {
                pass.run(graph);
                check(graph, pass.name());
            }
        }
        for (Block block : graph.blocks) {
            block.nodes.removeIf(node -> node.op == Op.LOOP_ENTRY);
        }
        new DeadCode().run(graph);
    }

    private void check(Graph graph, String after) {
        if (checks) {
            GraphChecker.check(graph, after);
        }
    }
}
