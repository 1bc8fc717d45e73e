package dev.belljar.jit.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.ExitPoint;
import dev.belljar.jit.graph.GraphFixture;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.vm.classfile.Bytecodes;
import java.util.List;
import org.junit.jupiter.api.Test;

class EscapeAnalysisTest extends GraphFixture {
    private final Pass pass = new EscapeAnalysis();
    private final Node object = allocate();

    @Test
    void replacesAnObjectByItsFields() {
        store(FIELD, object, x);
        assertThat(run(pass, compute(Bytecodes.IADD, load(FIELD, object), load(OTHER_FIELD, object))))
                .isSameAs(x);
        assertThat(all(Op.NEW)).isEmpty();
        assertThat(all(Op.STORE)).isEmpty();
    }

    @Test
    void keepsObjectsThatAreStoredPassedOrReturned() {
        store(REFERENCE, p, object);
        call(allocate());
        run(pass, allocate());
        assertThat(all(Op.NEW)).hasSize(3);
    }

    @Test
    void replacesAnObjectThatOnlyAReplacedOneHolds() {
        Node holder = allocate();
        store(REFERENCE, holder, object);
        store(FIELD, object, x);
        assertThat(run(pass, load(FIELD, load(REFERENCE, holder)))).isSameAs(x);
        assertThat(all(Op.NEW)).isEmpty();
    }

    @Test
    void mergesAFieldThatOneArmSets() {
        either(Condition.LT, x, y, () -> store(FIELD, object, x), () -> {});
        Node phi = run(pass, load(FIELD, object));
        assertThat(List.of(phi.input(0), phi.input(1))).containsExactly(x, integer(0));
    }

    @Test
    void carriesAFieldRoundALoop() {
        store(FIELD, object, y);
        Block header = loop(i -> store(FIELD, object, compute(Bytecodes.IMUL, load(FIELD, object), i)));
        Node phi = run(pass, load(FIELD, object));
        assertThat(header.phis).contains(phi);
        assertThat(phi.input(0)).isSameAs(y);
        assertThat(phi.input(1).input(0)).isSameAs(phi);
    }

    @Test
    void tellsEachExitTheFieldsAndLocksWhereItStands() {
        store(FIELD, object, x);
        add(graph.node(Op.LOCK, 'V', object));
        Node inside = guard(Condition.NE, p, q, object);
        store(FIELD, object, y);
        add(graph.node(Op.UNLOCK, 'V', object));
        Node after = guard(Condition.LT, x, y, object);
        run(pass, x);
        assertThat(object.virtual).isTrue();
        assertThat(all(Op.LOCK)).isEmpty();
        assertThat(described(inside, offsetOf(FIELD))).isSameAs(x);
        assertThat(described(inside, ExitPoint.LOCK_COUNT)).isSameAs(integer(1));
        assertThat(described(after, offsetOf(FIELD))).isSameAs(y);
        assertThat(described(after, ExitPoint.LOCK_COUNT)).isSameAs(integer(0));
    }

    private Node described(Node guard, int offset) {
        return guard.exit.virtualObjects.get(object).get(offset).current();
    }
}
