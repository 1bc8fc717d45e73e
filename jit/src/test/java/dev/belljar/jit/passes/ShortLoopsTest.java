package dev.belljar.jit.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.ExitReason;
import dev.belljar.jit.graph.Folding;
import dev.belljar.jit.graph.GraphFixture;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShortLoopsTest extends GraphFixture {
    private final Pass pass = new ShortLoops();

    @ParameterizedTest
    @CsvSource({"1000, true", "2000000000, false"})
    void tradesThePollForAGuardOnTheLength(int limit, boolean enters) {
        loop(integer(0), Condition.LT, integer(limit), integer(1), _ -> {});
        run(pass, x);
        assertThat(all(Op.POLL)).isEmpty();
        assertThat(all(Op.GUARD)).allMatch(guard -> guard.exit.reason == ExitReason.LONG_LOOP);
        assertThat(all(Op.GUARD).stream()
                        .allMatch(guard -> Folding.decide(guard.condition(), guard.input(0), guard.input(1))))
                .isEqualTo(enters);
    }

    @Test
    void keepsThePollOfAnOuterLoop() {
        Block outer = loop(_ -> loop(_ -> {}));
        run(pass, x);
        assertThat(all(Op.POLL)).extracting(Node::block).containsExactly(outer);
    }

    @Test
    void keepsThePollOfALoopThatIsNotCounted() {
        Block header = loop(integer(0), Condition.NE, x, integer(2), _ -> {});
        run(pass, x);
        assertThat(all(Op.POLL)).extracting(Node::block).containsExactly(header);
    }

    @Test
    void doesNotRepeatALostBet() {
        hasHappened(ExitReason.LONG_LOOP);
        Block header = loop(_ -> {});
        run(pass, x);
        assertThat(all(Op.POLL)).extracting(Node::block).containsExactly(header);
    }

    @Test
    void pollsAfterTheLoopForAProfiler() {
        graph.isSampled = true;
        loop(_ -> {});
        run(pass, x);
        assertThat(all(Op.POLL)).extracting(Node::block).containsExactly(block);
    }
}
