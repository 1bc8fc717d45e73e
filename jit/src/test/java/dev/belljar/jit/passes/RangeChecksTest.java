package dev.belljar.jit.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.ExitReason;
import dev.belljar.jit.graph.GraphFixture;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.runtime.Inlined;
import dev.belljar.vm.classfile.Bytecodes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RangeChecksTest extends GraphFixture {
    private final Pass pass = new RangeChecks();

    private static long valueOf(Node node) {
        if (node.op == Op.FUNCTION) {
            return Inlined.rangeMargin(
                    node.input(0).value, node.input(1).value, node.input(2).value, (int) node.input(3).value);
        }
        assertThat(node.isConstant()).as("%s is constant", node).isTrue();
        return node.value;
    }

    /** The loop checks {@code i * scale + offset} against a length of 10. */
    @ParameterizedTest
    @CsvSource({
        "0, LT, 10, 1, 1, 0, true",
        "0, LE, 10, 1, 1, 0, false",
        "0, LT, 10, 1, 1, -1, false",
        "0, LT, 12, 3, 1, 0, true",
        "0, LT, 13, 3, 1, 0, false",
        "9, GE, 0, -1, 1, 0, true",
        "9, GE, -1, -1, 1, 0, false",
        "9, GT, -3, -4, 1, 0, true",
        "0, LT, 5, 1, 2, 1, true",
        "0, LT, 10, 1, -1, 9, true",
        "50, LT, 20, 1, 1, 0, true",
        // The first and the last index are both 0 after overflow, and those between are not.
        "0, LE, 4, 1, 1073741824, 0, false",
        // The counter wraps round instead of passing its limit.
        "2147483640, LE, 2147483647, 1, 1, -2147483640, false",
        "2147483640, LT, 2147483647, 4, 1, -2147483640, false",
        "-2147483641, GE, -2147483648, -1, 1, -2147483648, false"
    })
    void entersTheLoopOnlyIfEveryIndexIsInBounds(
            int first, Condition stays, int limit, int stride, int scale, int offset, boolean enters) {
        loop(
                integer(first),
                stays,
                integer(limit),
                integer(stride),
                i -> guard(
                        Condition.BELOW,
                        compute(Bytecodes.IADD, compute(Bytecodes.IMUL, i, integer(scale)), integer(offset)),
                        integer(10)));
        run(pass, x);
        assertThat(all(Op.GUARD))
                .isNotEmpty()
                .allMatch(guard -> guard.block == graph.entry && guard.exit.reason == ExitReason.RANGE);
        assertThat(all(Op.GUARD).stream()
                        .allMatch(guard -> guard.condition().holds(valueOf(guard.input(0)), valueOf(guard.input(1)))))
                .isEqualTo(enters);
    }

    private void leavesTheCheck() {
        run(pass, x);
        assertThat(all(Op.GUARD)).singleElement().matches(guard -> guard.block().loop != null);
    }

    @Test
    void leavesAnIndexThatIsNotLinear() {
        loop(i -> guard(Condition.BELOW, compute(Bytecodes.IMUL, i, i), y));
        leavesTheCheck();
    }

    @Test
    void leavesALengthThatChanges() {
        loop(i -> guard(Condition.BELOW, i, load(VOLATILE, p)));
        leavesTheCheck();
    }

    @Test
    void leavesACounterThatMovesAwayFromItsLimit() {
        loop(integer(0), Condition.LT, x, integer(-1), i -> guard(Condition.BELOW, i, y));
        leavesTheCheck();
    }

    @Test
    void doesNotRepeatALostBet() {
        hasHappened(ExitReason.RANGE);
        loop(i -> guard(Condition.BELOW, i, y));
        leavesTheCheck();
    }
}
