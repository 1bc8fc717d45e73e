package dev.belljar.jit.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.ExitReason;
import dev.belljar.jit.graph.GraphFixture;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.runtime.Helpers;
import dev.belljar.vm.classfile.Bytecodes;
import org.junit.jupiter.api.Test;

class LoopAddressesTest extends GraphFixture {
    private final Pass pass = new LoopAddresses();

    @Test
    void capsBothEndsOfTheCounterUnderGuards() {
        Block header = withoutPoll(loop(y, Condition.LT, x, integer(1), i -> loadElement('I', p, i)));
        run(pass, x);
        assertThat(header.phis.getFirst().input(0).data).isEqualTo(Helpers.WITHIN);
        assertThat(header.last().input(1).data).isEqualTo(Helpers.MIN);
        assertThat(all(Op.GUARD)).hasSize(3).allMatch(guard -> guard.exit.reason == ExitReason.LONG_LOOP);
    }

    @Test
    void movesAnInvariantOffsetIntoABaseThatEqualAccessesShare() {
        Block header = withoutPoll(loop(i -> {
            Node index = compute(Bytecodes.IADD, y, i);
            storeElement('I', p, index, loadElement('I', p, index));
        }));
        run(pass, x);
        Node load = all(Op.LOAD).getFirst();
        assertThat(load.index()).isSameAs(header.phis.getFirst());
        assertThat(load.input(0).block).isSameAs(graph.entry);
        assertThat(load.input(0).input(0)).isSameAs(p);
        assertThat(all(Op.STORE).getFirst().input(0)).isSameAs(load.input(0));
    }

    @Test
    void leavesTheBaseOfAnIndexThatCountsBackwards() {
        withoutPoll(loop(i -> loadElement('I', p, compute(Bytecodes.ISUB, y, i))));
        run(pass, x);
        assertThat(all(Op.LOAD).getFirst().input(0)).isSameAs(p);
    }

    @Test
    void leavesTheBaseInALoopThatMayCollect() {
        loop(i -> loadElement('I', p, compute(Bytecodes.IADD, i, y)));
        run(pass, x);
        assertThat(all(Op.LOAD).getFirst().input(0)).isSameAs(p);
    }
}
