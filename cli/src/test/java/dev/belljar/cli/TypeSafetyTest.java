package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belljar.api.Belljar;
import dev.belljar.api.ModuleOption;
import dev.belljar.api.Outcome;
import dev.belljar.api.Program;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypeSafetyTest {
    private static final List<String> WAYS =
            List.of("field", "try", "array", "constructor", "handle", "lookup", "factory", "segment", "library");

    @TempDir
    Path work;

    private static void assertDenied(Outcome outcome) {
        assertThat(Guests.thrown(outcome))
                .startsWith("java.lang.SecurityException")
                .endsWith("it needs --allow-native");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyWayOutIsClosed(boolean fromImage) {
        try (Belljar vm = (fromImage ? Guests.builder() : Guests.booting()).build()) {
            for (String way : WAYS) {
                assertDenied(vm.call("Breakout", "attempt", way));
            }
            assertDenied(vm.call("Breakout", "attemptWhenHot"));
            assertThat(Guests.thrown(vm.call("Breakout", "attempt", "internals")))
                    .contains("InaccessibleObjectException");
        }
    }

    @Test
    void anImageOfAnUnconfinedVmKeepsTheGuards() throws IOException {
        Path image = work.resolve("image");
        Belljar.builder().allowAllAccess().allowEnvironment().writeBootImage(image);
        try (Belljar vm = Guests.booting().bootImage(image).build()) {
            assertThat(vm.call("java.lang.System", "getProperty", "user.name").value())
                    .isEqualTo("nobody");
            assertThat(vm.statistics().allocatedBytes())
                    .as("too little for a boot")
                    .isLessThan(200_000);
            for (String way : WAYS) {
                assertDenied(vm.call("Breakout", "attempt", way));
            }
        }
    }

    @Test
    void aHeapDumpNeedsToWriteItsFile() {
        Path dump = work.resolve("heap.hprof");
        try (Belljar vm = Guests.builder().build()) {
            assertThat(Guests.thrown(vm.call("Breakout", "dumpHeap", dump.toString())))
                    .contains("--allow-write");
        }
        assertThat(dump).doesNotExist();
    }

    @Test
    void theGrantOpensThemAndTheAuditShowsIt() {
        ByteArrayOutputStream audit = new ByteArrayOutputStream();
        try (Belljar vm = Guests.builder().allowNative().audit(audit).build()) {
            for (String way : WAYS.subList(0, WAYS.size() - 1)) {
                assertThat(vm.call("Breakout", "attempt", way)).as(way).isEqualTo(new Outcome.Returned(null));
            }
        }
        assertThat(audit.toString(StandardCharsets.UTF_8))
                .contains("\tallowed\tuse the private members of sun.misc.Unsafe\n");
    }

    @Test
    void openingTheJdkNeedsTheGrant() throws IOException {
        assertThatThrownBy(() -> Guests.builder()
                        .moduleOption(ModuleOption.ADD_OPENS, "java.base/java.lang=ALL-UNNAMED")
                        .build())
                .hasMessageContaining("--allow-native");

        Path manifest =
                Files.writeString(work.resolve("manifest"), "Main-Class: Breakout\nAdd-Opens: java.base/java.lang\n");
        Path jar = work.resolve("opens.jar");
        Tools.run("jar", List.of("-cfm", jar.toString(), manifest.toString(), "-C", Guests.CLASSES.toString(), "."));
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        try (Belljar vm = Guests.builder().build(Program.ofJar(jar))) {
            assertDenied(vm.run());
        }
        try (Belljar vm = Guests.builder().allowNative().output(output).build(Program.ofJar(jar))) {
            vm.run().value();
        }
        assertThat(output).hasToString("true");
    }
}
