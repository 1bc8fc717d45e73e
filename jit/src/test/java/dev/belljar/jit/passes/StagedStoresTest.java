package dev.belljar.jit.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.GraphFixture;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.graph.StagedLoop;
import dev.belljar.vm.classfile.Bytecodes;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class StagedStoresTest extends GraphFixture {
    private final Pass pass = new StagedStores();

    @Test
    void stagesALoopBetweenTwoArraysAndResumesWhereThatStops() {
        Block header =
                withoutPoll(loop(i -> storeElement('I', p, i, compute(Bytecodes.IMUL, loadElement('I', q, i), y))));
        run(pass, x);
        Node staged = all(Op.STAGED_LOOP).getFirst();
        assertThat(staged.data(StagedLoop.class).rivals()).isEqualTo(all(Op.LOAD));
        assertThat(header.phis.getFirst().input(0).input(0)).isSameAs(staged);
        assertThat(graph.entry.nodes.stream().dropWhile(node -> node != staged))
                .as("an exit after it would run the loop again")
                .noneMatch(node -> node.op == Op.GUARD);
    }

    @Test
    void leavesASingleArrayToTheHost() {
        assertNotStaged(i -> storeElement('I', p, i, loadElement('I', p, i)));
    }

    @Test
    void leavesALoopThatReadsItsLastResult() {
        assertNotStaged(i -> {
            Node last = loadElement('I', p, compute(Bytecodes.IADD, i, integer(-1)));
            storeElement('I', p, i, compute(Bytecodes.IADD, last, loadElement('I', q, i)));
        });
    }

    @Test
    void leavesALoopThatCanExitHalfway() {
        assertNotStaged(i -> {
            guard(Condition.NE, i, y);
            storeElement('I', p, i, loadElement('I', q, i));
        });
    }

    @Test
    void leavesALoopWithASecondStore() {
        assertNotStaged(i -> {
            storeElement('I', p, i, loadElement('I', q, i));
            store(FIELD, q, i);
        });
    }

    @Test
    void leavesAnOperationThatHasNoVectorForm() {
        assertNotStaged(i -> storeElement('I', p, i, compute(Bytecodes.IDIV, loadElement('I', q, i), integer(7))));
    }

    private void assertNotStaged(Consumer<Node> body) {
        withoutPoll(loop(body));
        run(pass, x);
        assertThat(all(Op.STAGED_LOOP)).isEmpty();
    }
}
