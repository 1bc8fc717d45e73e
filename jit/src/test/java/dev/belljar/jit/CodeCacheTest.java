package dev.belljar.jit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.api.Belljar;
import dev.belljar.api.Engine;
import dev.belljar.api.Outcome;
import dev.belljar.api.Topic;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.math.BigInteger;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class CodeCacheTest {
    private static final int CACHE_BYTES = 32 << 10;

    /** Runs on the host and as the guest. */
    static final class Work {
        /** Its callees push it out of the cache while it runs, and the collections free what is on no stack. */
        static int run(int rounds) {
            TreeMap<String, BigInteger> powers = new TreeMap<>();
            for (int i = 0; i < rounds; i++) {
                powers.put(Integer.toHexString(i * 7919), BigInteger.valueOf(i).pow(9));
                if (i % 50 == 0) {
                    System.gc();
                }
            }
            return powers.toString().hashCode();
        }
    }

    @Test
    void evictsPastItsLimitAndKeepsResultsRight() throws URISyntaxException {
        Path classes = Path.of(
                Work.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        try (Belljar vm = Belljar.builder()
                .classPath(List.of(classes))
                .engine(Engine.COMPILED)
                .codeCacheBytes(CACHE_BYTES)
                .log(Topic.JIT)
                .logTo(new PrintStream(log, true, StandardCharsets.UTF_8))
                .build()) {
            assertThat(vm.call(Work.class.getName(), "run", 300)).isEqualTo(new Outcome.Returned(Work.run(300)));
            assertThat(vm.statistics().codeCacheBytes()).isPositive().isLessThanOrEqualTo(CACHE_BYTES);
        }
        assertThat(log.toString(StandardCharsets.UTF_8).lines())
                .anyMatch(line -> line.contains("evicted") && line.contains("Work.run"));
    }
}
