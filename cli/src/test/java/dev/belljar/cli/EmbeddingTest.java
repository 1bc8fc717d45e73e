package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belljar.api.Belljar;
import dev.belljar.api.BelljarBuilder;
import dev.belljar.api.Limit;
import dev.belljar.api.Outcome;
import dev.belljar.api.Program;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddingTest {
    @TempDir
    Path work;

    private final ByteArrayOutputStream output = new ByteArrayOutputStream();

    private BelljarBuilder builderFor(String body) throws IOException {
        Path classes = work.resolve("classes");
        Tools.compile(classes, "Guest", "void main(String[] args) throws Exception { " + body + " }");
        return Belljar.builder().classPath(List.of(classes)).output(output).errorOutput(output);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ":", ":/absent.jar:"})
    void anEmptyClassPathEntryIsNotTheWorkingDirectory(String classPath) {
        try (Belljar vm =
                Belljar.builder().property("java.class.path", classPath).build()) {
            assertThat(vm.call("java.lang.Integer", "sum", 1, 2).value()).isEqualTo(3);
            assertThat(Guests.thrown(vm.create("java.io.FileInputStream", "pom.xml")))
                    .startsWith("java.lang.SecurityException");
        }
    }

    @Test
    void exitEndsOnlyTheGuest() throws IOException {
        BelljarBuilder builder = builderFor(
                        "System.in.transferTo(System.out); IO.print(args[0]); System.exit(Integer.getInteger(\"status\"));")
                .property("status", "7")
                .input(new ByteArrayInputStream(new byte[] {'a'}));
        try (Belljar vm = builder.build(Program.ofClass("Guest", "b"))) {
            assertThat(vm.run()).as("%s", output).isEqualTo(new Outcome.Exited(7));
            assertThat(output).hasToString("ab");
            assertThat(vm.statistics().classesLoaded()).isPositive();
            assertThatThrownBy(vm::run).isInstanceOf(IllegalStateException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"while (true) {}", "Thread.sleep(Long.MAX_VALUE);"})
    @Timeout(120)
    void closingStopsARunningGuest(String forever) throws IOException, InterruptedException {
        Belljar vm = builderFor("IO.print(1); " + forever).build(Program.ofClass("Guest"));
        CompletableFuture<Outcome> outcome = CompletableFuture.supplyAsync(vm::run);
        while (output.size() == 0 && !outcome.isDone()) {
            Thread.sleep(10);
        }
        vm.close();
        vm.close();
        assertThat(outcome.join()).isEqualTo(new Outcome.Stopped(Limit.CANCELLED));
        assertThat(vm.statistics().allocatedBytes()).isPositive();
    }

    @Test
    @Timeout(120)
    void closingMayOvertakeTheStart() throws IOException {
        BelljarBuilder builder = builderFor("while (true) {}");
        for (int round = 0; round < 100; round++) {
            Belljar vm = builder.build(Program.ofClass("Guest"));
            CompletableFuture<Outcome> outcome = CompletableFuture.supplyAsync(vm::run);
            LockSupport.parkNanos(round * round * 1000L);
            vm.close();
            assertThat(outcome.join()).isEqualTo(new Outcome.Stopped(Limit.CANCELLED));
        }
    }

    @Test
    void filesAreClosedUnlessOpened() throws IOException {
        Path file = Files.writeString(work.resolve("private.txt"), "content");
        BelljarBuilder builder = builderFor("IO.print(Files.readString(Path.of(args[0])));");
        try (Belljar vm = builder.build(Program.ofClass("Guest", file.toString()))) {
            assertThat(vm.run()).isInstanceOf(Outcome.Threw.class);
            assertThat(output.toString(StandardCharsets.UTF_8)).contains("SecurityException", "private.txt");
        }
        output.reset();
        try (Belljar vm = builder.allowRead(file).build(Program.ofClass("Guest", file.toString()))) {
            assertThat(vm.run()).isEqualTo(new Outcome.Returned(null));
            assertThat(output).hasToString("content");
        }
    }
}
