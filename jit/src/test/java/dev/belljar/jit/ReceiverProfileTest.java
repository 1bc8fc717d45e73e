package dev.belljar.jit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.api.Belljar;
import dev.belljar.api.Outcome;
import dev.belljar.api.Topic;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("It sets the compiler's switches")
class ReceiverProfileTest {
    interface Step {
        int by(int amount);
    }

    static final class Frequent implements Step {
        @Override
        public int by(int amount) {
            return 2 * amount;
        }
    }

    /** Runs on the host and as the guest. */
    static final class Work {
        static int dispatch(Step step) {
            return step.by(7);
        }

        static int run(int earlyClasses) {
            List<Step> early = List.of(x -> x + 1, x -> x + 2, x -> x + 3, x -> x + 4, x -> x + 5);
            int sum = 0;
            for (int i = 0; i < 5000; i++) {
                sum += dispatch(i < 20 * earlyClasses ? early.get(i % earlyClasses) : new Frequent());
            }
            return sum;
        }
    }

    @Test
    void aCallWithAConstantArgumentIsInlinedByItsProfile() throws URISyntaxException {
        assertThat(decisions(0)).contains("Frequent.by(I)I: inlined");
    }

    @Test
    void aFrequentClassDisplacesThoseThatFilledTheProfileEarly() throws URISyntaxException {
        assertThat(decisions(5)).contains("Frequent.by(I)I: inlined");
    }

    private static String decisions(int earlyClasses) throws URISyntaxException {
        Path classes = Path.of(
                Work.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setProperty("belljar.jit.trace", "Work.dispatch");
        System.setProperty("belljar.jit.foreground", "true");
        try (Belljar vm = Belljar.builder()
                .classPath(List.of(classes))
                .log(Topic.JIT)
                .logTo(new PrintStream(log, true, StandardCharsets.UTF_8))
                .build()) {
            assertThat(vm.call(Work.class.getName(), "run", earlyClasses))
                    .isEqualTo(new Outcome.Returned(Work.run(earlyClasses)));
        } finally {
            System.clearProperty("belljar.jit.trace");
            System.clearProperty("belljar.jit.foreground");
        }
        return log.toString(StandardCharsets.UTF_8);
    }
}
