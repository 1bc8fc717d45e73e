package dev.belljar.jit.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.GraphFixture;
import dev.belljar.jit.graph.Node;
import org.junit.jupiter.api.Test;

class FreshStoresTest extends GraphFixture {
    private final Node object = allocate();

    private boolean needsBarrier(Node base, Node value) {
        Node store = store(REFERENCE, base, value);
        run(new FreshStores(), x);
        return store.needsBarrier;
    }

    @Test
    void dropsTheBarrierOnTheNewestObject() {
        either(Condition.LT, x, y, () -> {}, () -> {});
        assertThat(needsBarrier(object, p)).isFalse();
    }

    @Test
    void dropsTheBarrierForNull() {
        assertThat(needsBarrier(p, nothing())).isFalse();
    }

    @Test
    void keepsItOnAnotherObject() {
        assertThat(needsBarrier(p, object)).isTrue();
    }

    @Test
    void keepsItAfterAnotherAllocation() {
        assertThat(needsBarrier(object, allocate())).isTrue();
    }

    @Test
    void keepsItAfterACallInOneArm() {
        either(Condition.LT, x, y, () -> {}, () -> call());
        assertThat(needsBarrier(object, p)).isTrue();
    }

    @Test
    void keepsItAfterALoop() {
        loop(_ -> {});
        assertThat(needsBarrier(object, p)).isTrue();
    }
}
