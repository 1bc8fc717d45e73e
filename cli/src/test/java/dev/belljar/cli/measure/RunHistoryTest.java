package dev.belljar.cli.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.cli.report.Measurement;
import dev.belljar.cli.report.Throughput;
import java.nio.LongBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class RunHistoryTest {
    private static final long SECOND = 1_000_000_000;

    /** Pairs of runs and whole seconds. */
    private static RunHistory history(long... pairs) {
        Arrays.setAll(pairs, i -> i % 2 == 0 ? pairs[i] : pairs[i] * SECOND);
        return new RunHistory(LongBuffer.wrap(pairs));
    }

    @Test
    void warmThroughputLeavesOutTheFirstHalf() {
        assertThat(history(1, 4, 2, 5, 12, 6, 22, 7, 32, 8, 42, 9, 52, 10).warmThroughput())
                .isEqualTo(new Throughput(10, 0.0));
    }

    @Test
    void breakEvenIsWhereTheLeadBecomesLasting() {
        RunHistory steady = history(1, 2, 2, 4, 3, 6);
        RunHistory warming = history(1, 1, 2, 7, 3, 8, 4, 9, 6, 10, 20, 11);
        assertThat(warming.breakEvenAgainst(steady)).isEqualTo(new Measurement.BreakEven(6, 10));
        assertThat(history(1, 3, 2, 6, 3, 9).breakEvenAgainst(steady)).isNull();
    }
}
