package dev.belljar.jit.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.GraphFixture;
import dev.belljar.jit.graph.Node;
import org.junit.jupiter.api.Test;

class InitialStoresTest extends GraphFixture {
    private final Node object = allocate();

    private boolean zeroesTheReferenceBeforeStoring(Node value) {
        store(REFERENCE, object, value);
        run(new InitialStores(), x);
        return (object.value & 1L << offsetOf(REFERENCE) / Long.BYTES) == 0;
    }

    @Test
    void sparesOnlyWordsThatAreWrittenWhole() {
        store(FIELD, object, x);
        guard(Condition.LT, x, y, p);
        assertThat(zeroesTheReferenceBeforeStoring(p)).isFalse();
        assertThat(Long.bitCount(object.value)).isOne();
    }

    @Test
    void zeroesForAnExitThatSeesTheObject() {
        guard(Condition.LT, x, y, object);
        assertThat(zeroesTheReferenceBeforeStoring(p)).isTrue();
    }

    @Test
    void zeroesForTheCollector() {
        assertThat(zeroesTheReferenceBeforeStoring(allocate())).isTrue();
    }

    @Test
    void zeroesForALoad() {
        assertThat(zeroesTheReferenceBeforeStoring(load(REFERENCE, object))).isTrue();
    }

    @Test
    void zeroesForOtherThreads() {
        store(REFERENCE, q, object);
        assertThat(zeroesTheReferenceBeforeStoring(p)).isTrue();
    }
}
