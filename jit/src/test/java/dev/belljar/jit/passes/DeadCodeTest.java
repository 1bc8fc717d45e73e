package dev.belljar.jit.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.GraphFixture;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.vm.classfile.Bytecodes;
import org.junit.jupiter.api.Test;

class DeadCodeTest extends GraphFixture {
    private final Pass pass = new DeadCode();

    @Test
    void dropsUnusedValuesButNoEffects() {
        compute(Bytecodes.IMUL, load(FIELD, p), y);
        Node ordered = load(VOLATILE, p);
        Node store = store(FIELD, p, x);
        run(pass, x);
        assertThat(all(Op.ARITHMETIC)).isEmpty();
        assertThat(all(Op.LOAD)).containsExactly(ordered);
        assertThat(all(Op.STORE)).containsExactly(store);
    }

    @Test
    void keepsWhatOnlyAnExitNeeds() {
        Node product = compute(Bytecodes.IMUL, x, y);
        guard(Condition.NE, p, q, product);
        run(pass, x);
        assertThat(all(Op.ARITHMETIC)).containsExactly(product);
    }

    @Test
    void dropsACycleThatFeedsOnlyItself() {
        Node phi = graph.node(Op.PHI, 'I', y);
        Block header = loop(_ -> phi.addInput(compute(Bytecodes.IMUL, phi, y)));
        header.addPhi(phi);
        run(pass, x);
        assertThat(header.phis).hasSize(1).doesNotContain(phi);
    }
}
