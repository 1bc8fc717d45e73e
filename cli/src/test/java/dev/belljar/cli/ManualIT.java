package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples in the manual as they are printed there. */
class ManualIT {
    private static final Pattern FENCED = Pattern.compile("^```\\w*\\R(.*?)^```", Pattern.DOTALL | Pattern.MULTILINE);
    private static final String HELLO =
            "public class Main { public static void main(String[] a) { System.out.println(\"hello\"); } }";

    @TempDir
    Path work;

    private static String example(String page, String words) throws IOException {
        return FENCED.matcher(Files.readString(Path.of("../docs", page)))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains(words))
                .findFirst()
                .orElseThrow(() -> new AssertionError(page + " has no example with " + words));
    }

    private String shell(String commands) {
        ProcessBuilder shell = Installation.command(Path.of("bash"), work, "-ec", commands);
        String tools = Installation.LAUNCHER.getParent() + ":" + System.getProperty("java.home") + "/bin:";
        shell.environment().merge("PATH", tools, (rest, first) -> first + rest);
        return Run.of(shell).succeeded();
    }

    @Test
    void theEmbeddingExamplesRunInTurn() throws IOException {
        Path classes = work.resolve("classes");
        Tools.compile(classes, "Main", "package com.example; " + HELLO);
        Tools.compile(classes, "Tools", """
                package com.example;
                class Host { static native String lookUp(String name); }
                class Shout { public String apply(String text) { return text + Host.lookUp("mark"); } }
                public class Tools { public static int sum(int[] all) { return all[0] + all[1] + all[2]; } }
                """);
        Tools.run("jar", List.of("-cf", work.resolve("plugin.jar").toString(), "-C", classes.toString(), "."));
        String calls = example("embedding.md", "hostFunction").strip();
        Files.writeString(work.resolve("Host.java"), """
                import dev.belljar.api.*;
                public interface Filter { String apply(String text); }
                void main() throws Exception {
                    var settings = Map.of("mark", "!");
                    var file = Path.of("image");
                    var program = Program.ofClass("com.example.Main");
                    %s
                    %s IO.println(filter.apply("sum " + sum)); }
                    %s
                    System.exit(0);
                }
                """.formatted(
                        example("embedding.md", "Belljar.builder()"),
                        calls.substring(0, calls.length() - 1),
                        example("boot-image.md", "writeBootImage")));
        ProcessBuilder host = Installation.host(
                work,
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "-cp",
                Installation.ROOT + "/lib/*",
                "Host.java");
        assertThat(Run.of(host).succeeded()).isEqualTo("hello\ndone\nsum 6!\n");
    }

    @Test
    void aBenchmarkOfYourOwnIsMeasured() throws IOException {
        Files.writeString(work.resolve("Digits.java"), example("benchmarking.md", "class Digits"));
        String command = example("benchmarking.md", "javac Digits.java").strip();
        assertThat(shell(command + " --warmups 0 --iterations 1 --time 20ms --engines jit"))
                .contains("Digits");
    }

    @Test
    void theProfilerDrawsItsFlameGraph() throws IOException {
        Files.createSymbolicLink(work.resolve("examples"), Installation.ROOT.resolve("examples"));
        assertThat(shell(example("profiling.md", "belljar profile -o"))).contains("365596 solutions");
        assertThat(work.resolve("queens.html")).content().contains("<html");
    }

    @Test
    void theSandboxTakesItsOptionsAndItsPolicy() throws IOException {
        Tools.compile(work.resolve("submission"), "Main", HELLO);
        Files.createDirectory(work.resolve("input"));
        // The build may share the machine, and the test is not about time.
        String command = example("sandbox.md", "belljar --sandbox").replace("--timeout=3s", "--timeout=300s");
        assertThat(shell(command)).isEqualTo("hello\n");

        Files.writeString(work.resolve("policy"), example("sandbox.md", "keystore "));
        Files.writeString(work.resolve("password.txt"), "changeit\n");
        assertThat(shell("""
                        keytool -keystore keys.p12 -storepass changeit -genkeypair -alias vendor -keyalg EC -dname CN=Vendor
                        belljar --policy policy -cp submission Main
                        """)).endsWith("hello\n");
    }
}
