package dev.belljar.jit.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.jit.graph.Access;
import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.GraphFixture;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoadEliminationTest extends GraphFixture {
    private final Pass pass = new LoadElimination();

    private boolean isReadAgainAfter(Runnable between) {
        store(FIELD, p, x);
        between.run();
        return run(pass, load(FIELD, p)) != x;
    }

    @Test
    void forwardsAStorePastOneToAnotherField() {
        assertThat(isReadAgainAfter(() -> store(OTHER_FIELD, q, y))).isFalse();
    }

    @Test
    void forwardsAStorePastOneToANewObject() {
        assertThat(isReadAgainAfter(() -> store(FIELD, allocate(), y))).isFalse();
    }

    @Test
    void forwardsAStorePastALoopThatWritesElsewhere() {
        assertThat(isReadAgainAfter(() -> loop(i -> store(OTHER_FIELD, p, i)))).isFalse();
    }

    @Test
    void readsAgainAfterAStoreToAnAlias() {
        assertThat(isReadAgainAfter(() -> store(FIELD, q, y))).isTrue();
    }

    @Test
    void readsAgainAfterALoopThatWritesAnAlias() {
        assertThat(isReadAgainAfter(() -> loop(i -> store(FIELD, q, i)))).isTrue();
    }

    @Test
    void readsAgainAfterACallInOneArm() {
        assertThat(isReadAgainAfter(() -> either(Condition.LT, x, y, () -> {}, () -> call())))
                .isTrue();
    }

    @Test
    void readsAgainAfterAVolatileRead() {
        assertThat(isReadAgainAfter(() -> load(VOLATILE, q))).isTrue();
    }

    @Test
    void readsAgainAfterTakingALock() {
        assertThat(isReadAgainAfter(() -> add(graph.node(Op.LOCK, 'V', q)))).isTrue();
    }

    @Test
    void mergesWhatBothArmsStored() {
        either(Condition.LT, x, y, () -> store(FIELD, p, x), () -> store(FIELD, p, y));
        Node phi = run(pass, load(FIELD, p));
        assertThat(phi.op).isEqualTo(Op.PHI);
        assertThat(List.of(phi.input(0), phi.input(1))).containsExactly(x, y);
    }

    @Test
    void takesTwoIndicesToBePossiblyEqual() {
        Access element = Access.ofElement('I');
        add(graph.node(Op.LOAD, 'I', p, x).with(8, element));
        add(graph.node(Op.STORE, 'V', p, y, x).with(8, element));
        Node second = add(graph.node(Op.LOAD, 'I', p, x).with(8, element));
        assertThat(run(pass, second)).isSameAs(second);
    }
}
