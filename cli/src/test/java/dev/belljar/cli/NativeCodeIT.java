package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.belljar.api.Belljar;
import dev.belljar.api.Outcome;
import dev.belljar.api.Program;
import dev.belljar.cli.support.HostJvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the programs in {@code src/test/native} with the C libraries beside them. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class NativeCodeIT {
    private static final Path SOURCES = Path.of("src/test/native").toAbsolutePath();

    @TempDir
    static Path work;

    @BeforeAll
    static void build() throws IOException {
        compileLibrary("belljartest", "functions.c", "threads.c", "foreign.c", "misuse.c");
        compileLibrary("plugin", "plugin.c");
        try (Stream<Path> files = Files.list(SOURCES)) {
            Tools.run(
                    "javac",
                    HostJvm.join(
                            List.of("-proc:none", "-nowarn", "-cp", classPath(), "-d", work.toString()),
                            files.map(Path::toString)
                                    .filter(name -> name.endsWith(".java"))
                                    .toList()));
        }
    }

    private static void compileLibrary(String name, String... sources) {
        Path headers = Path.of(System.getProperty("java.home"), "include");
        List<String> command = List.of(
                "cc",
                "-shared",
                "-fPIC",
                "-pthread",
                "-I" + headers,
                "-I" + headers.resolve("linux"),
                "-o",
                library(name));
        try {
            new ProcessBuilder("cc", "--version")
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            abort("The tests of native code need a C compiler named cc: " + e.getMessage());
        }
        Run.of(new ProcessBuilder(HostJvm.join(command, List.of(sources))).directory(SOURCES.toFile()))
                .succeeded();
    }

    private static String library(String name) {
        return work.resolve(System.mapLibraryName(name)).toString();
    }

    private static String classPath() {
        return String.join(
                File.pathSeparator,
                HostJvm.join(List.of(work.toString()), Tools.jars(List.of("sqlite-jdbc", "zstd-jni"))));
    }

    private static String[] words(String options, String... program) {
        List<String> common =
                List.of("--enable-native-access=ALL-UNNAMED", "-Djava.library.path=" + work, "-cp", classPath());
        return HostJvm.join(List.of(options.split(" ")), HostJvm.join(common, List.of(program)))
                .toArray(String[]::new);
    }

    private static Run misuse(String options, String mistake) {
        return Run.of(Installation.belljar(work, words(options, "Misuse", library("belljartest"), mistake)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"JniFunctions", "NativeThreads", "LibraryLoading", "ForeignCalls", "RealLibraries"})
    void behavesAsOnTheHost(String program) {
        String expected =
                Run.of(Installation.host(work, words("-Xmixed", program))).succeeded();
        assertThat(expected).isNotEmpty();
        for (String options : List.of("-Xmixed", "-Xint --gc-stress -Xcheck:jni")) {
            Run run = Run.of(Installation.belljar(work, words(options, program)));
            assertThat(run.succeeded()).as(options).isEqualTo(expected);
            assertThat(run.err()).doesNotContain("WARNING in native method");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "-Xmixed, staleLocal, GetObjectClass: stale local reference",
        "-Xmixed, wrongArray, GetLongArrayRegion: the array is a byte[]",
        "-Xmixed, fatal, FatalError: giving up",
        "-Xcheck:jni, deleteTwice, DeleteGlobalRef: stale global reference"
    })
    void namesAFatalMistake(String options, String mistake, String message) {
        Run run = misuse(options, mistake);
        assertThat(run.status()).isEqualTo(70);
        assertThat(run.err()).contains("FATAL ERROR in native method: " + message, "at Misuse.main");
    }

    @Test
    void warnsOfAPendingExceptionOnlyWhenChecking() {
        String warning = "NewIntArray was called with an exception pending: java.lang.IllegalStateException";
        assertThat(misuse("-Xcheck:jni", "ignoreException").err()).contains(warning, "IllegalStateException: ignored");
        assertThat(misuse("-Xmixed", "ignoreException").err())
                .doesNotContain(warning)
                .contains("IllegalStateException: ignored");
    }

    @ParameterizedTest
    @ValueSource(strings = {"load", "link"})
    void theSandboxNeedsAGrant(String action) {
        assertThat(misuse("--sandbox", action).err()).contains("SecurityException", "--allow-native");
        assertThat(misuse("--sandbox --allow-native", action).succeeded()).isEqualTo("loaded\n");
    }

    @Test
    void aCallbackCanExit() {
        assertThat(misuse("-Xmixed", "exit").status()).isEqualTo(7);
    }

    @Test
    @Timeout(120)
    void embeddedVmsEndInACallbackOneAfterAnother() {
        for (int round = 0; round < 2; round++) {
            try (Belljar vm = Belljar.builder()
                    .classPath(List.of(work))
                    .allowNative()
                    .build(Program.ofClass("Misuse", library("belljartest"), "exit"))) {
                assertThat(vm.run()).isEqualTo(new Outcome.Exited(7));
            }
        }
    }
}
