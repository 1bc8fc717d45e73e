package dev.belljar.jit.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.GraphFixture;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.vm.classfile.Bytecodes;
import org.junit.jupiter.api.Test;

class SimplificationTest extends GraphFixture {
    private final Pass pass = new Simplification();

    @Test
    void mergesEqualNodes() {
        Node first = compute(Bytecodes.IMUL, x, y);
        assertThat(run(pass, compute(Bytecodes.IMUL, x, y))).isSameAs(first);
    }

    @Test
    void keepsLoadsOfChangingMemoryApart() {
        load(FIELD, p);
        store(FIELD, q, x);
        Node second = load(FIELD, p);
        assertThat(run(pass, second)).isSameAs(second);
    }

    @Test
    void dropsAGuardOnlyInTheArmThatSettlesIt() {
        either(Condition.LT, x, y, () -> guard(Condition.LT, x, y), () -> {});
        Node after = guard(Condition.LT, x, y);
        run(pass, x);
        assertThat(all(Op.GUARD)).containsExactly(after);
    }

    @Test
    void keepsAGuardThatMustFail() {
        Node failing = guard(Condition.LT, integer(1), integer(0));
        run(pass, x);
        assertThat(all(Op.GUARD)).containsExactly(failing);
    }

    @Test
    void foldsThroughAPhiThatALoopNeverChanges() {
        Node phi = loop(_ -> {}).addPhi(graph.node(Op.PHI, 'I', integer(2)));
        phi.addInput(phi);
        assertThat(run(pass, compute(Bytecodes.IMUL, phi, integer(3)))).isSameAs(integer(6));
    }
}
