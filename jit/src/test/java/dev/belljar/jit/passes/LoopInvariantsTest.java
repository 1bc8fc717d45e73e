package dev.belljar.jit.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.ExitReason;
import dev.belljar.jit.graph.GraphFixture;
import dev.belljar.jit.graph.Op;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LoopInvariantsTest extends GraphFixture {
    private void checkedLoad() {
        guard(Condition.NE, p, nothing());
        load(FIELD, p);
    }

    /** The guards and loads that the pass has put before the loop. */
    private List<Op> hoisted() {
        run(new LoopInvariants(), x);
        return graph.entry.nodes.stream()
                .map(node -> node.op)
                .filter(op -> op == Op.GUARD || op == Op.LOAD)
                .toList();
    }

    @Test
    void movesALoadBehindItsGuard() {
        loop(i -> {
            checkedLoad();
            store(OTHER_FIELD, q, i);
            guard(Condition.NE, i, y);
        });
        assertThat(hoisted()).containsExactly(Op.GUARD, Op.LOAD);
        assertThat(all(Op.GUARD).getFirst().exit.reason).isEqualTo(ExitReason.HOISTED);
    }

    @Test
    void leavesALoadThatAnAliasChanges() {
        loop(i -> {
            checkedLoad();
            store(FIELD, q, i);
        });
        assertThat(hoisted()).containsExactly(Op.GUARD);
    }

    @Test
    void leavesLoadsBesideAVolatileOne() {
        loop(_ -> {
            checkedLoad();
            load(VOLATILE, q);
        });
        assertThat(hoisted()).containsExactly(Op.GUARD);
    }

    @Test
    void leavesALoadBehindAnInvariantBranch() {
        loop(_ -> either(Condition.NE, p, nothing(), () -> load(FIELD, p), () -> {}));
        assertThat(hoisted()).isEmpty();
    }

    @Test
    void betsOnAGuardInABranch() {
        loop(i -> either(Condition.LT, i, y, this::checkedLoad, () -> {}));
        assertThat(hoisted()).containsExactly(Op.GUARD, Op.LOAD);
        assertThat(all(Op.GUARD).getFirst().exit.reason).isEqualTo(ExitReason.HOISTED_FROM_BRANCH);
    }

    @ParameterizedTest
    @EnumSource(names = {"HOISTED", "HOISTED_FROM_BRANCH"})
    void doesNotRepeatALostBet(ExitReason reason) {
        hasHappened(reason);
        loop(i -> either(Condition.LT, i, y, this::checkedLoad, () -> {}));
        assertThat(hoisted()).isEmpty();
    }
}
