package dev.belljar.jit.passes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belljar.jit.graph.GraphFixture;
import dev.belljar.jit.graph.Op;
import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.runtime.VmFault;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptimizerTest extends GraphFixture {
    @ParameterizedTest
    @CsvSource({"FreshStores, 1", "LoadElimination, 2"})
    void leavesOutThePassThatIsSwitchedOff(String disabled, int loads) {
        run(new Optimizer(Set.of(disabled), true)::run, compute(Bytecodes.IADD, load(FIELD, p), load(FIELD, p)));
        assertThat(all(Op.LOAD)).hasSize(loads);
    }

    @Test
    void refusesAnUnknownPass() {
        assertThatThrownBy(() -> new Optimizer(Set.of("Typo"), true))
                .isInstanceOf(VmFault.class)
                .hasMessageContaining("Typo");
    }
}
