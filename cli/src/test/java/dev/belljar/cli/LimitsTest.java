package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.api.Belljar;
import dev.belljar.api.BelljarBuilder;
import dev.belljar.api.Engine;
import dev.belljar.api.Limit;
import dev.belljar.api.Outcome;
import dev.belljar.api.Program;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final CompletableFuture<Boolean> ready = new CompletableFuture<>();

    private BelljarBuilder hog() {
        return Guests.builder().output(output).errorOutput(output).hostFunction("Hog.ready", _ -> ready.complete(true));
    }

    private void assertStopped(BelljarBuilder builder, String how, Limit limit) {
        try (Belljar vm = builder.build(Program.ofClass("Hog", how))) {
            assertThat(vm.run()).as("%s", output).isEqualTo(new Outcome.Stopped(limit));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"spin", "recurse", "sleep", "park", "wait", "read", "accept", "relay"})
    void aStopEndsEveryThreadAndRunsNoHandler(String how) throws Exception {
        Pipe silent = Pipe.open();
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (InputStream input = Channels.newInputStream(silent.source());
                Belljar vm = hog().input(input).allowNet("localhost").build(Program.ofClass("Hog", how))) {
            CompletableFuture<Outcome> outcome = CompletableFuture.supplyAsync(vm::run);
            CompletableFuture.anyOf(ready, outcome).join();
            Thread.sleep(100);
            vm.cancel();
            assertThat(outcome.join()).as("%s", output).isEqualTo(new Outcome.Stopped(Limit.CANCELLED));
            for (Thread thread : Thread.getAllStackTraces().keySet()) {
                if (!before.contains(thread) && thread.getName().equals("main")) {
                    assertThat(thread.join(Duration.ofMinutes(1))).isTrue();
                }
            }
        } finally {
            silent.sink().close();
        }
        assertThat(output).hasToString("");
    }

    @Test
    void timeoutStopsARunOrOneCall() {
        assertStopped(hog().timeout(Duration.ofMillis(200)), "sleep", Limit.TIMEOUT);
        try (Belljar vm = hog().timeout(Duration.ofMillis(200)).build()) {
            assertThat(vm.call("Hog", "spin")).isEqualTo(new Outcome.Stopped(Limit.TIMEOUT));
            assertThat(vm.call("Hog", "count", 1)).isEqualTo(new Outcome.Stopped(Limit.TIMEOUT));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"spin", "relay"})
    void processorTimeCountsThreadsThatHaveEnded(String how) {
        assertStopped(hog().cpuTime(Duration.ofMillis(700)), how, Limit.CPU_TIME);
    }

    @Test
    void outputIsCutAtItsLimit() {
        assertStopped(hog().maxOutputBytes(10), "print", Limit.OUTPUT);
        assertThat(output).hasToString("outerroute");
    }

    @Test
    void aStreamThatTakesNothingHoldsUpNeitherStopNorClose() {
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        CompletableFuture<Boolean> entered = new CompletableFuture<>();
        OutputStream stuck = new OutputStream() {
            @Override
            public void write(int value) {
                entered.complete(true);
                released.join();
            }
        };
        try (Belljar vm = hog().output(stuck).build()) {
            CompletableFuture<Outcome> outcome =
                    CompletableFuture.supplyAsync(() -> vm.call("Hog", "endless", "print"));
            entered.join();
            vm.cancel();
            assertThat(outcome.join()).isEqualTo(new Outcome.Stopped(Limit.CANCELLED));
        } finally {
            released.complete(true);
        }
    }

    private static long fuelOf(Belljar vm, String method, Object... arguments) {
        long before = vm.statistics().fuelUsed();
        vm.call("Hog", method, arguments).value();
        return vm.statistics().fuelUsed() - before;
    }

    @Test
    void fuelCountsTheSameBytecodesInEitherTier() {
        List<Long> counts = new ArrayList<>();
        for (Engine engine : List.of(Engine.INTERPRETED, Engine.MIXED)) {
            try (Belljar vm = hog().engine(engine).fuel(Long.MAX_VALUE).build()) {
                vm.call("Hog", "work", 2000).value();
                vm.call("Hog", "settle").value();
                do {
                    assertThat(Stream.of(-1, 0, 1).map(value -> fuelOf(vm, "sign", value)))
                            .containsExactly(4L, 7L, 6L);
                    assertThat(fuelOf(vm, "count", 1_000_000)).isEqualTo(9 + 11 * 1_000_000);
                    counts.add(fuelOf(vm, "work", 10_000));
                } while (engine == Engine.MIXED
                        && (counts.size() < 10 || vm.statistics().methodsCompiled() < 5));
            }
        }
        assertThat(counts).containsOnly(counts.getFirst());
    }

    @ParameterizedTest
    @ValueSource(longs = {200_000_000, 200_000_077})
    void fuelRunsOutAtTheSameBlockInEitherTier(long limit) {
        List<Long> counts = new ArrayList<>();
        for (Engine engine : List.of(Engine.INTERPRETED, Engine.MIXED)) {
            try (Belljar vm = hog().engine(engine).fuel(limit).build()) {
                assertThat(vm.call("Hog", "wander")).isEqualTo(new Outcome.Stopped(Limit.FUEL));
                counts.add(vm.statistics().fuelUsed());
            }
        }
        assertThat(counts).containsOnly(counts.getFirst());
    }

    @Test
    void fuelIsSharedAndUsedToTheLastBlock() {
        try (Belljar vm = hog().fuel(50_000_000).build()) {
            assertThat(fuelOf(vm, "workInThreads", 8, 500_000)).isBetween(44_000_000L, 46_000_000L);
            assertThat(vm.call("Hog", "spin")).isEqualTo(new Outcome.Stopped(Limit.FUEL));
            assertThat(vm.statistics().fuelUsed()).isBetween(50_000_000L - 4, 50_000_000L);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "heap, 10, 16, Java heap space",
        "buffers, 15, 16, direct buffer memory",
        "segments, 15, 17, Unable to allocate",
        "classes, 500, 4000, Metaspace",
        "threads, 7, 7, --max-threads allows 8",
        "virtual, 7, 7, --max-threads allows 8",
        "stacks, 2, 2, bytes of stacks"
    })
    void hoardingEndsInAnErrorAndIsGivenBack(String what, int fewest, int most, String message) {
        try (Belljar vm = hog().maxHeapBytes(16 << 20).maxThreads(8).build()) {
            for (int round = 0; round < 2; round++) {
                String[] result = ((String) vm.call("Hog", "hoard", what).value()).split(" ", 2);
                assertThat(Integer.parseInt(result[0])).isBetween(fewest, most);
                assertThat(result[1]).contains(message);
            }
        }
    }

    @Test
    void deepRecursionIsTheGuestsError() {
        try (Belljar vm = hog().build()) {
            assertThat(Guests.thrown(vm.call("Hog", "overflow", 0))).startsWith("java.lang.StackOverflowError");
            assertThat(vm.call("Hog", "count", 3).value()).isEqualTo(9);
        }
    }
}
