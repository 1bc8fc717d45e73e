package dev.belljar.jit.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.vm.classfile.Bytecodes;
import org.junit.jupiter.api.Test;

class ValueTableTest extends GraphFixture {
    private final ValueTable table = new ValueTable();

    private Node find(int bytecode, Node left, Node right) {
        return table.find(graph.arithmetic(bytecode, left, right), block);
    }

    @Test
    void findsOnlyTheSameOperationOnTheSameInputs() {
        Node difference = compute(Bytecodes.ISUB, x, y);
        table.add(difference);
        assertThat(find(Bytecodes.ISUB, x, y)).isSameAs(difference);
        assertThat(find(Bytecodes.ISUB, y, x)).isNull();
        assertThat(find(Bytecodes.IADD, x, y)).isNull();
    }

    @Test
    void findsOnlyWhatDominates() {
        Node before = compute(Bytecodes.IMUL, x, y);
        table.add(before);
        either(
                Condition.LT,
                x,
                y,
                () -> table.add(compute(Bytecodes.IADD, x, y)),
                () -> assertThat(find(Bytecodes.IADD, x, y)).isNull());
        assertThat(find(Bytecodes.IADD, x, y)).isNull();
        assertThat(find(Bytecodes.IMUL, x, y)).isSameAs(before);
    }

    @Test
    void decidesByAnEarlierGuard() {
        table.add(guard(Condition.LT, x, y));
        assertThat(table.decide(Condition.LT, x, y, block)).isTrue();
        assertThat(table.decide(Condition.GE, x, y, block)).isFalse();
        assertThat(table.decide(Condition.BELOW, x, y, block)).isNull();
    }

    @Test
    void keepsAnAssumptionToItsArm() {
        either(
                Condition.LT,
                x,
                y,
                () -> {
                    table.assume(graph, Condition.LT, x, y, block);
                    assertThat(table.decide(Condition.LT, x, y, block)).isTrue();
                },
                () -> {});
        assertThat(table.decide(Condition.LT, x, y, block)).isNull();
    }
}
