package dev.belljar.jit.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.vm.classfile.Bytecodes;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.junit.jupiter.api.Test;

class FoldingTest extends GraphFixture {
    private static final long[] EDGES = {
        0, 1, -1, 7, 31, 32, 63, 64, -129, 65536, Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE
    };

    private Node fold(int bytecode, Node... inputs) {
        return Folding.fold(graph, graph.arithmetic(bytecode, inputs));
    }

    private void foldsInts(int bytecode, IntBinaryOperator java) {
        for (long a : EDGES) {
            for (long b : EDGES) {
                if ((int) b != 0 || (bytecode != Bytecodes.IDIV && bytecode != Bytecodes.IREM)) {
                    assertThat(fold(bytecode, integer((int) a), integer((int) b)))
                            .as("%s %d %d", Bytecodes.name(bytecode), a, b)
                            .isSameAs(integer(java.applyAsInt((int) a, (int) b)));
                }
            }
        }
    }

    private void foldsLongs(int bytecode, char rightKind, LongBinaryOperator java) {
        for (long a : EDGES) {
            for (long b : EDGES) {
                if (b != 0 || (bytecode != Bytecodes.LDIV && bytecode != Bytecodes.LREM)) {
                    assertThat(fold(bytecode, graph.constant('J', a), graph.constant(rightKind, b)))
                            .as("%s %d %d", Bytecodes.name(bytecode), a, b)
                            .isSameAs(graph.constant('J', java.applyAsLong(a, b)));
                }
            }
        }
    }

    @Test
    void computesIntsAsJavaDoes() {
        foldsInts(Bytecodes.IADD, (a, b) -> a + b);
        foldsInts(Bytecodes.ISUB, (a, b) -> a - b);
        foldsInts(Bytecodes.IMUL, (a, b) -> a * b);
        foldsInts(Bytecodes.IDIV, (a, b) -> a / b);
        foldsInts(Bytecodes.IREM, (a, b) -> a % b);
        foldsInts(Bytecodes.IAND, (a, b) -> a & b);
        foldsInts(Bytecodes.IOR, (a, b) -> a | b);
        foldsInts(Bytecodes.IXOR, (a, b) -> a ^ b);
        foldsInts(Bytecodes.ISHL, (a, b) -> a << b);
        foldsInts(Bytecodes.ISHR, (a, b) -> a >> b);
        foldsInts(Bytecodes.IUSHR, (a, b) -> a >>> b);
    }

    @Test
    void computesLongsAsJavaDoes() {
        foldsLongs(Bytecodes.LADD, 'J', (a, b) -> a + b);
        foldsLongs(Bytecodes.LSUB, 'J', (a, b) -> a - b);
        foldsLongs(Bytecodes.LMUL, 'J', (a, b) -> a * b);
        foldsLongs(Bytecodes.LDIV, 'J', (a, b) -> a / b);
        foldsLongs(Bytecodes.LREM, 'J', (a, b) -> a % b);
        foldsLongs(Bytecodes.LSHL, 'I', (a, b) -> a << b);
        foldsLongs(Bytecodes.LSHR, 'I', (a, b) -> a >> b);
        foldsLongs(Bytecodes.LUSHR, 'I', (a, b) -> a >>> b);
    }

    @Test
    void narrowsAsJavaDoes() {
        for (long value : EDGES) {
            assertThat(fold(Bytecodes.L2I, graph.constant('J', value))).isSameAs(integer((int) value));
            assertThat(fold(Bytecodes.I2B, integer((int) value))).isSameAs(integer((byte) value));
            assertThat(fold(Bytecodes.I2C, integer((int) value))).isSameAs(integer((char) value));
            assertThat(fold(Bytecodes.I2S, integer((int) value))).isSameAs(integer((short) value));
        }
    }

    @Test
    void leavesDivisionByZero() {
        assertThat(fold(Bytecodes.IDIV, integer(1), integer(0)).isConstant()).isFalse();
    }

    @Test
    void dropsIdentitiesOfIntegersOnly() {
        assertThat(fold(Bytecodes.IADD, integer(0), x)).isSameAs(x);
        assertThat(fold(Bytecodes.IMUL, x, integer(1))).isSameAs(x);
        assertThat(fold(Bytecodes.ISUB, integer(0), x)).isNotSameAs(x);
        // -0.0 + 0.0 is 0.0.
        Node real = parameter('D');
        assertThat(fold(Bytecodes.DADD, real, graph.constant('D', 0))).isNotSameAs(real);
    }

    @Test
    void dropsOnlyConversionsThatChangeNothing() {
        Node narrow = compute(Bytecodes.I2B, x);
        assertThat(fold(Bytecodes.I2B, narrow)).isSameAs(narrow);
        assertThat(fold(Bytecodes.I2C, narrow)).isNotSameAs(narrow);
        assertThat(fold(Bytecodes.L2I, compute(Bytecodes.I2L, x))).isSameAs(x);
        Node wide = parameter('J');
        assertThat(fold(Bytecodes.I2L, compute(Bytecodes.L2I, wide))).isNotSameAs(wide);
    }

    @Test
    void decidesBoundsFromAMask() {
        Node masked = compute(Bytecodes.IAND, x, integer(7));
        assertThat(Folding.decide(Condition.BELOW, masked, integer(8))).isTrue();
        assertThat(Folding.decide(Condition.BELOW, masked, integer(7))).isNull();
        assertThat(Folding.decide(Condition.LT, masked, integer(0))).isFalse();
        assertThat(Folding.decide(Condition.GE, compute(Bytecodes.IAND, x, integer(-8)), integer(0)))
                .isNull();
    }

    @Test
    void tellsNewObjectsFromOlderOnes() {
        Node fresh = allocate();
        assertThat(Folding.decide(Condition.EQ, p, fresh)).isFalse();
        assertThat(Folding.decide(Condition.NE, fresh, nothing())).isTrue();
        assertThat(Folding.decide(Condition.EQ, p, q)).isNull();
        assertThat(Folding.decide(Condition.EQ, fresh, load(REFERENCE, p))).isNull();
    }

    @Test
    void knowsTheShapeOfAnExactTypeUnlessItMayBeNull() {
        p.stamp = Stamp.exactly(STRING);
        q.stamp = Stamp.of(STRING, false);
        assertThat(Folding.fold(graph, graph.node(Op.SHAPE, 'I', p))).isSameAs(integer(STRING.shape()));
        assertThat(Folding.fold(graph, graph.node(Op.SHAPE, 'I', q, integer(0))).isConstant())
                .isFalse();
    }
}
