package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.belljar.cli.support.HostJvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Every program in {@code src/test/guest/AREA} must print what it prints on the host JVM, and exit alike. Comments at
 * its top may give it options ({@code // vm: -Xmx32m}), more modes than the default ones ({@code // modes: comp stress})
 * and test dependencies of this module ({@code // libraries: h2}).
 */
@Execution(ExecutionMode.CONCURRENT)
class GuestProgramsIT {
    private static final Path SOURCES = Path.of("src/test/guest");
    private static final Map<String, String> MODE_FLAGS =
            Map.of("mixed", "-Xmixed", "int", "-Xint", "comp", "-Xcomp", "stress", "--gc-stress");
    /** These areas test natives, which both tiers share, and are slow to interpret. */
    private static final Pattern MIXED_ONLY = Pattern.compile("(apps|io|library)/.*");

    private static final Pattern CHOSEN = Pattern.compile(System.getProperty("guest.only", ""));

    @TempDir
    static Path work;

    private final Map<String, Run> hostRuns = new ConcurrentHashMap<>();

    @TestFactory
    Stream<DynamicTest> behaveAsOnTheHost() throws IOException {
        List<Path> sources;
        try (Stream<Path> files = Files.walk(SOURCES)) {
            sources = files.filter(file -> file.toString().endsWith(".java"))
                    .sorted()
                    .toList();
        }
        Tools.run(
                "javac",
                HostJvm.join(
                        List.of(
                                "-proc:none",
                                "-nowarn",
                                "-cp",
                                System.getProperty("java.class.path"),
                                "-d",
                                work.resolve("classes").toString()),
                        sources.stream().map(Path::toString).toList()));
        Map<String, String> exclusions = exclusions();
        List<DynamicTest> tests = new ArrayList<>();
        for (Path source : sources) {
            String name = SOURCES.relativize(source).toString().replace(".java", "");
            String usual =
                    System.getProperty("guest.modes", MIXED_ONLY.matcher(name).matches() ? "mixed" : "mixed,int");
            Set<String> modes = new LinkedHashSet<>(HostJvm.join(List.of(usual.split(",")), header(source, "modes")));
            for (String mode : CHOSEN.matcher(name).find() ? modes : Set.<String>of()) {
                String test = name + " " + mode;
                tests.add(DynamicTest.dynamicTest(test, () -> {
                    assumeTrue(!exclusions.containsKey(test), exclusions.get(test));
                    check(source, mode);
                }));
            }
        }
        return tests.stream();
    }

    private void check(Path source, String mode) throws IOException {
        assertThat(MODE_FLAGS).containsKey(mode);
        String mainClass = source.getFileName().toString().replace(".java", "");
        String classPath = String.join(
                File.pathSeparator,
                HostJvm.join(List.of(work.resolve("classes").toString()), Tools.jars(header(source, "libraries"))));
        List<String> words = HostJvm.join(header(source, "vm"), List.of("-cp", classPath, mainClass));
        Path hostDirectory = Files.createTempDirectory(work, mainClass);
        Run expected = hostRuns.computeIfAbsent(
                mainClass, _ -> Run.of(Installation.host(hostDirectory, words.toArray(String[]::new))));
        assertThat(expected.out())
                .as("%s on the host, which reported %s", source, expected.err())
                .isNotEmpty();

        String[] arguments = HostJvm.join(List.of(MODE_FLAGS.get(mode)), words).toArray(String[]::new);
        Run actual = Run.of(Installation.belljar(Files.createTempDirectory(work, mainClass), arguments));
        assertThat(actual.out())
                .as("%s %s, which reported %s", source, mode, actual.err())
                .isEqualTo(expected.out());
        assertThat(actual.status())
                .as("%s %s, which reported %s", source, mode, actual.err())
                .isEqualTo(expected.status());
    }

    private static List<String> header(Path source, String key) throws IOException {
        String prefix = "// " + key + ":";
        return Files.readAllLines(source).stream()
                .takeWhile(line -> line.startsWith("//"))
                .filter(line -> line.startsWith(prefix))
                .flatMap(line ->
                        Stream.of(line.substring(prefix.length()).strip().split("\\s+")))
                .toList();
    }

    /** The reason for each excluded "AREA/NAME MODE". */
    private static Map<String, String> exclusions() throws IOException {
        Map<String, String> reasons = new HashMap<>();
        for (String line : Files.readAllLines(SOURCES.resolve("exclusions.txt"))) {
            if (!line.isBlank() && !line.startsWith("#")) {
                String[] fields = line.strip().split("\\s+", 3);
                assertThat(fields).as("program, modes and reason").hasSize(3);
                assertThat(SOURCES.resolve(fields[0] + ".java")).exists();
                Stream.of(fields[1].split(",")).forEach(mode -> reasons.put(fields[0] + " " + mode, fields[2]));
            }
        }
        return reasons;
    }
}
