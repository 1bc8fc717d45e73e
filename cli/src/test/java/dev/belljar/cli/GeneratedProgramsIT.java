package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.cli.support.HostJvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Generated programs must print in every mode what they print on the host. A batch of them shares one run of a VM. */
class GeneratedProgramsIT {
    private static final Path SUPPORT = Path.of("src/test/generated");
    private static final Path WORK = Path.of("target/generated-programs").toAbsolutePath();
    private static final long FIRST_SEED = Long.getLong("belljar.programs.seed", 0);
    private static final long END_SEED = FIRST_SEED + Long.getLong("belljar.programs.count", 12);
    private static final int MODES_PER_BATCH = Integer.getInteger("belljar.programs.modes", Mode.values().length);
    private static final int BATCH_SIZE = 250;

    private static Batch firstPrograms;

    private enum Mode {
        INT("-Xint"),
        /** Code is replaced while it runs. This is the one mode whose course depends on timing. */
        BACKGROUND("-Xmixed", "calls=128", "iterations=1000"),
        /** Every exit leads to a new compilation, so code is made from many stages of the profile. */
        FOREGROUND("-Xmixed", "foreground=true", "calls=64", "iterations=1000"),
        /** Compiled code is entered only at the heads of loops. */
        LOOPS("-Xmixed", "foreground=true", "calls=" + Integer.MAX_VALUE, "iterations=1"),
        /** With no profile, most paths are exits to the interpreter. */
        COMP("-Xcomp"),
        TINY_CACHE("-XX:ReservedCodeCacheSize=32k", "foreground=true", "calls=256"),
        STRESS("--gc-stress", "foreground=true", "calls=128");

        private final String flag;
        private final List<String> settings;

        Mode(String flag, String... settings) {
            this.flag = flag;
            this.settings = HostJvm.join(List.of("check=true"), List.of(settings)).stream()
                    .map("-Dbelljar.jit."::concat)
                    .toList();
        }
    }

    @TestFactory
    @Execution(ExecutionMode.CONCURRENT)
    Stream<DynamicContainer> behaveAsOnTheHost() throws IOException {
        ProgramGenerator generator = new ProgramGenerator(SUPPORT.resolve("grammar.txt"));

        return LongStream.iterate(FIRST_SEED, first -> first < END_SEED, first -> first + BATCH_SIZE)
                .mapToObj(first -> {
                    Batch batch = new Batch(
                            generator,
                            WORK.resolve(Long.toString(first)),
                            first,
                            Math.min(first + BATCH_SIZE, END_SEED));
                    return DynamicContainer.dynamicContainer(
                            "from seed " + first,
                            modesOfBatch(first / BATCH_SIZE)
                                    .map(mode -> DynamicTest.dynamicTest(mode.name(), () -> batch.check(mode))));
                });
    }

    /** A long run lets the modes take turns. */
    private static Stream<Mode> modesOfBatch(long batch) {
        return LongStream.range(batch * MODES_PER_BATCH, (batch + 1) * MODES_PER_BATCH)
                .mapToObj(turn -> Mode.values()[(int) (turn % Mode.values().length)]);
    }

    @Test
    void aPassThatIgnoresAliasesIsCaught() throws IOException {
        Run run = firstPrograms().runWithBroken("LoadElimination", Mode.FOREGROUND);
        assertThat(run.succeeded().lines().toList())
                .hasSameSizeAs(firstPrograms().expected)
                .isNotEqualTo(firstPrograms().expected);
    }

    @Test
    void aPassThatDropsBarriersIsCaughtWithAShortReport() throws IOException {
        Run run = firstPrograms().runWithBroken("FreshStores", Mode.STRESS);
        assertThat(run.status()).as(run.err()).isEqualTo(70);
        assertThat(run.err())
                .startsWith("belljar: Internal error")
                .contains("its card is clean", "options: --gc-stress")
                .containsPattern("\tat .* line \\d+ \\[(interpreted|compiled)]");
        assertThat(run.err().lines()).hasSizeLessThan(40);
    }

    private static Batch firstPrograms() throws IOException {
        if (firstPrograms == null) {
            firstPrograms =
                    new Batch(new ProgramGenerator(SUPPORT.resolve("grammar.txt")), WORK.resolve("first"), 0, 12);
        }
        return firstPrograms;
    }

    private static final class Batch {
        private final Path folder;
        private final List<String> arguments = new ArrayList<>(List.of("-cp", ".", "Driver"));
        private final List<String> expected;

        Batch(ProgramGenerator generator, Path folder, long firstSeed, long endSeed) {
            this.folder = folder;
            List<String> javac = new ArrayList<>(List.of(
                    "-proc:none", "-nowarn", "-sourcepath", SUPPORT.toString(), "-cp", "", "-d", folder.toString()));
            try {
                Files.createDirectories(folder);
                for (long seed = firstSeed; seed < endSeed; seed++) {
                    String name = ProgramGenerator.className(seed);
                    javac.add(Files.writeString(folder.resolve(name + ".java"), generator.source(seed))
                            .toString());
                    arguments.add(name);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            Tools.run("javac", javac);
            // The host's C2 leaves messages and traces out of exceptions that are thrown often.
            expected = Run.of(Installation.host(folder, after("-XX:TieredStopAtLevel=1")))
                    .succeeded()
                    .lines()
                    .toList();
            assertThat(expected).isNotEmpty();
        }

        private String[] after(String... flags) {
            return HostJvm.join(List.of(flags), arguments).toArray(String[]::new);
        }

        /** Puts a class from {@code broken/} before the compiler's own of that name. */
        Run runWithBroken(String pass, Mode mode) {
            Path lib = Installation.ROOT.resolve("lib");
            String classes = WORK.resolve(pass).toString();
            Tools.run(
                    "javac",
                    List.of(
                            "-proc:none",
                            "-cp",
                            System.getProperty("java.class.path"),
                            "-d",
                            classes,
                            SUPPORT.resolve("broken/" + pass + ".java").toString()));
            List<String> host = HostJvm.join(
                    mode.settings,
                    List.of(
                            "@" + lib.resolve("host-flags"),
                            "-cp",
                            classes + ":" + lib + "/*",
                            Main.class.getName(),
                            mode.flag));
            return Run.of(Installation.host(folder, after(host.toArray(String[]::new))));
        }

        void check(Mode mode) {
            ProcessBuilder command = Installation.belljar(folder, after(mode.flag, "-Xlog:jit:stderr"));
            String settings = String.join(" ", mode.settings);
            // The host's last tier takes a third of the time and seldom finishes, so only two modes keep it.
            boolean allTiers = mode == Mode.BACKGROUND || mode == Mode.FOREGROUND;
            command.environment()
                    .put("BELLJAR_HOST_OPTIONS", allTiers ? settings : settings + " -XX:TieredStopAtLevel=1");
            Run run = Run.of(command);
            List<String> errors =
                    run.err().lines().filter(line -> !line.contains("[jit]")).toList();
            assertThat(run.out().lines())
                    .as("the programs in %s with %s %s, which reported %s", folder, mode.flag, settings, errors)
                    .containsExactlyElementsOf(expected);
            assertThat(run.status()).as("exit status, after %s", errors).isZero();
            if (mode != Mode.INT && END_SEED - FIRST_SEED >= 10) {
                assertThat(run.err())
                        .as("the compiler's log")
                        .contains(mode == Mode.TINY_CACHE ? "the code cache is full" : "compiled P");
            }
        }
    }
}
