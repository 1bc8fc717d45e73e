package dev.belljar.jit.graph;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.belljar.vm.classfile.Bytecodes;
import org.junit.jupiter.api.Test;

class GraphCheckerTest extends GraphFixture {
    private void isRefused(Node result, String problem) {
        finish(result);
        assertThatIllegalStateException()
                .isThrownBy(() -> GraphChecker.check(graph, "Step"))
                .withMessageContainingAll("After Step", problem);
    }

    @Test
    void refusesAValueFromOneArm() {
        Node sum = graph.arithmetic(Bytecodes.IADD, x, y);
        either(Condition.LT, x, y, () -> add(sum), () -> {});
        isRefused(sum, "undefined value");
    }

    @Test
    void refusesAnExitThatNeedsALaterValue() {
        Node sum = graph.arithmetic(Bytecodes.IADD, x, y);
        guard(Condition.LT, x, y, sum);
        isRefused(add(sum), "undefined value");
    }

    @Test
    void refusesAPhiOfMixedKinds() {
        either(Condition.LT, x, y, () -> {}, () -> {});
        isRefused(block.addPhi(graph.node(Op.PHI, 'I', x, p)), "mixes kinds");
    }

    @Test
    void refusesABlockThatEndsTwice() {
        add(graph.node(Op.THROW, 'V'));
        isRefused(x, "misplaced");
    }
}
