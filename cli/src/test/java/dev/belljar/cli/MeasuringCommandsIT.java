package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.belljar.cli.report.Measurement;
import dev.belljar.cli.report.Report;
import dev.belljar.cli.report.Throughput;
import dev.belljar.cli.support.HostJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks what the commands report, never how fast anything is. */
@Execution(ExecutionMode.CONCURRENT)
class MeasuringCommandsIT {
    private static final String BRIEFLY = " --warmups 0 --iterations 3 --time 20ms ";

    @TempDir
    Path work;

    private Run belljar(String line, String... moreWords) {
        return Run.of(Installation.belljar(
                work,
                HostJvm.join(List.of(line.strip().split(" +")), List.of(moreWords))
                        .toArray(String[]::new)));
    }

    private List<Measurement> results() throws IOException {
        return new Gson()
                .fromJson(Files.readString(work.resolve("r.json")), Report.class)
                .results();
    }

    @Test
    void comparesTheBundledExample() throws IOException {
        String example = Installation.ROOT.resolve("examples/Queens.java").toString();
        String other = "'" + HostJvm.java() + "' -Xint";
        Run run = belljar(
                "compare --time 100ms -Xmx64m --json r.json --csv r.csv --markdown=r.md --html r.html",
                "--with",
                other,
                example,
                "5");

        assertThat(run.succeeded()).contains("First run", "Warm runs/s", "same").doesNotContain("\033");
        assertThat(results()).extracting(Measurement::engine).containsExactly("interpreter", "jit", "host", other);
        assertThat(results()).allSatisfy(each -> {
            assertThat(each.throughput().perSecond()).isPositive();
            assertThat(each.curve()).isNotEmpty();
        });
        assertThat(work.resolve("r.csv")).content().hasLineCount(5);
        assertThat(work.resolve("r.md")).content().startsWith("| Engine |");
        assertThat(work.resolve("r.html")).content().contains("<polyline", "<rect");
    }

    @Test
    void compareNoticesDifferentOutputAndAProgramThatExits() throws IOException {
        Tools.compile(
                work, "Which", "void main() { IO.println(System.getProperty(\"java.vm.name\")); System.exit(0); }");
        Run run = belljar("compare --engines host,jit Which");
        assertThat(run.status()).isOne();
        assertThat(run.out()).contains("DIFFERS");
        assertThat(run.err()).contains("it calls System.exit");
    }

    @Test
    void compareRepeatsAJarWithItsManifestAndSaysWhatItThrew() throws IOException {
        Tools.compile(work, "Twice", """
                static int runs;
                void main() throws Exception {
                    String.class.getDeclaredField("value").setAccessible(true);
                    if (++runs > 2) throw new IllegalStateException("a third run");
                }""");
        Path manifest =
                Files.writeString(work.resolve("manifest"), "Main-Class: Twice\nAdd-Opens: java.base/java.lang\n");
        Tools.run("jar", List.of("-cfm", work + "/a.jar", manifest.toString(), "-C", work.toString(), "Twice.class"));

        assertThat(belljar("compare --engines host -jar a.jar").err())
                .contains("repeatedly: java.lang.IllegalStateException: a third run");
    }

    @Test
    void compareWaitsForTheThreadsThatMainLeavesRunning() throws IOException {
        Tools.compile(work, "Leaves", """
                static volatile boolean working;
                void main() {
                    if (working) throw new IllegalStateException("overlap");
                    working = true;
                    new Thread(() -> {
                        LockSupport.parkNanos(1_000_000_000);
                        working = false;
                    }).start();
                }""");
        Run run = belljar("compare --engines host --time 1ms Leaves");
        assertThat(run.err()).doesNotContain("no warm figures");
        assertThat(run.status()).isZero();
    }

    @Test
    void aFailureIsNotPutDownToAnIgnoredOption() {
        assertThat(belljar("compare --engines jit -Xms8m Missing").err()).contains("main class Missing");
    }

    @Test
    void benchGoesOnAfterAFailureAndChecksResults() throws IOException {
        Tools.compile(work, "Broken", """
                public class Broken implements java.util.function.LongSupplier {
                    public long getAsLong() { throw new IllegalStateException("on purpose"); }
                }""");
        Tools.compile(work, "Fib", """
                public class Fib implements java.util.function.LongSupplier {
                    static Object kept;
                    public long getAsLong() { kept = new byte[100_000]; return Long.getLong("answer"); }
                }""");
        Run run = belljar("bench Broken Fib --json r.json -Danswer=-9007199254740993" + BRIEFLY);

        assertThat(run.status()).isOne();
        assertThat(run.err()).contains("Broken failed on jit: java.lang.IllegalStateException: on purpose");
        assertThat(results().subList(3, 6)).allSatisfy(each -> {
            assertThat(each.result()).isEqualTo("checksum -9007199254740993");
            assertThat(each.memory().bytesPerOperation()).isBetween(90_000.0, 120_000.0);
        });
    }

    @Test
    void benchFailsOnARegression() throws IOException {
        Throughput unreachable = new Throughput(1e12, 0.0);
        Measurement earlier = Measurement.ofBenchmark("Sieve", "jit", unreachable, null, null, List.of());
        Files.writeString(
                work.resolve("base.json"), Report.of("bench", List.of(earlier)).toJson());
        Run run = belljar("bench Sieve --engines jit --baseline base.json" + BRIEFLY);
        assertThat(run.out()).contains("SLOWER");
        assertThat(run.status()).isOne();
    }

    @Test
    void forksOfAJmhJarRunOnBelljar() throws IOException {
        String classPath = System.getProperty("java.class.path");
        Tools.compile(work.resolve("classes"), "Probe", """
                package probe;
                import org.openjdk.jmh.annotations.*;
                @Fork(0)
                public class Probe {
                    @Benchmark
                    public int onBelljarOnly() {
                        if (!System.getProperty("java.vm.name").contains("Belljar")) {
                            throw new IllegalStateException("another JVM");
                        }
                        return 1;
                    }
                }""", "-cp", classPath, "-proc:full");
        String libraries = Tools.jars(List.of("jmh-core", "jopt-simple", "commons-math3")).stream()
                .map(entry -> Path.of(entry).toUri().getRawPath())
                .collect(Collectors.joining("\n  "));
        Path manifest = Files.writeString(
                work.resolve("manifest"), "Main-Class: org.openjdk.jmh.Main\nClass-Path: " + libraries + "\n");
        Tools.run(
                "jar",
                List.of("-c", "-f", work + "/probe.jar", "-m", manifest.toString(), "-C", work + "/classes", "."));

        Run run = belljar("bench --jmh probe.jar --engines jit,host --json r.json" + BRIEFLY);
        assertThat(results())
                .as(run.err())
                .extracting(Measurement::failure)
                .containsExactly(null, "java.lang.IllegalStateException: another JVM");
        assertThat(results().getFirst().throughput().perSecond()).isPositive();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "bench --json absent/r.json | cannot write absent/r.json",
                "bench nonsense | nonsense is no suite",
                "bench --baseline absent.json | cannot read the baseline",
                "bench --engines turbo | turbo",
                "bench --engines , | names no engine",
                "bench --version | --version cannot follow a command",
                "bench --module=app | takes no program",
                "compare --module=app --time soon | but not a module",
                "compare --time soon Main | is not a time",
                "compare --frobnicate Main | unknown option --frobnicate",
                "compare | needs a main class"
            })
    void refusesBadInputBeforeRunning(String line, String message) {
        Run run = belljar(line);
        assertThat(run.status()).isNotZero();
        assertThat(run.err()).startsWith("belljar: ").contains(message).hasLineCount(1);
    }

    @Test
    void listsSuitesAndCompletes() {
        assertThat(belljar("bench --list").succeeded()).contains("kernels: ", "gc: ", "threads: ", "vm: ");
        assertThat(belljar("completion").succeeded()).contains("complete -F", "--baseline", "NBody");
    }
}
