package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SandboxIT {
    @TempDir
    Path work;

    private Run belljar(String... arguments) {
        return Run.of(Installation.belljar(work, arguments));
    }

    @ParameterizedTest
    @CsvSource({"--timeout=300ms", "--cpu-time=1s", "--fuel=5000000", "--max-output=1k"})
    void aStopExitsWith124AndNamesItsLimit(String limit) throws IOException {
        Tools.compile(work, "Guest", "void main() { for (long i = 0; ; i++) { if (i < 2000) { IO.print('x'); } } }");
        Run run = belljar("--sandbox", limit, "Guest");
        assertThat(run.status()).isEqualTo(124);
        assertThat(run.err()).isEqualTo("belljar: the program was stopped by " + limit + "\n");
    }

    @Test
    void grantsOpenWhatTheyNameAndTheAuditRecordsIt() throws IOException {
        Path data = Files.writeString(work.toRealPath().resolve("data"), "content");
        Tools.compile(
                work.resolve("classes"),
                "Guest",
                "void main() throws Exception { IO.print(System.getenv().isEmpty() + Files.readString(Path.of(\"data\"))); }");
        Run denied = belljar("--sandbox", "--audit", "log", "-cp", "classes", "Guest");
        assertThat(denied.status()).isOne();
        assertThat(denied.err()).contains("SecurityException", "it needs --allow-read=" + data);
        assertThat(belljar("--allow-read=data", "--audit=log", "-cp", "classes", "Guest")
                        .succeeded())
                .isEqualTo("truecontent");
        assertThat(belljar("--allow-read=data", "--allow-env", "-cp", "classes", "Guest")
                        .succeeded())
                .isEqualTo("falsecontent");
        assertThat(Files.readString(work.resolve("log"))).contains("\tdenied\tread " + data, "\tallowed\tread " + data);
    }

    @Test
    void badOptionsAreRefusedInOneLine() throws IOException {
        Files.writeString(work.resolve("bad.policy"), "grant {\n permission Odd; };");
        assertThat(belljar("--policy", "bad.policy", "Guest").err())
                .startsWith("belljar: bad.policy:2: ")
                .hasLineCount(1);
        assertThat(belljar("--policy", "missing", "Guest").err())
                .contains("cannot read the policy missing")
                .hasLineCount(1);
        assertThat(belljar("--fuel=0", "Guest").err()).isEqualTo("belljar: --fuel=0: the fuel must be positive\n");
    }

    @ParameterizedTest
    @CsvSource({"H2Sql, h2", "RhinoJs, rhino"})
    void applicationsNeedNoGrant(String program, String library) {
        String classPath =
                work + File.pathSeparator + Tools.jars(List.of(library)).getFirst();
        Tools.run(
                "javac",
                List.of(
                        "-proc:none",
                        "-cp",
                        classPath,
                        "-d",
                        work.toString(),
                        "src/test/guest/apps/" + program + ".java"));
        assertThat(belljar("--sandbox", "-cp", classPath, program).succeeded())
                .isEqualTo(Run.of(Installation.host(work, "-cp", classPath, program))
                        .succeeded());
    }

    @Test
    void thePluginHostOutlivesItsPlugins() {
        Path example = Installation.ROOT.resolve("examples/plugin-host");
        Tools.run(
                "javac",
                List.of(
                        "-proc:none",
                        "-d",
                        work.resolve("plugins").toString(),
                        example.resolve("plugin/Plugins.java").toString()));
        String out = Run.of(Installation.host(
                        work,
                        "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                        "-cp",
                        Installation.ROOT + "/lib/*",
                        example.resolve("PluginHost.java").toString(),
                        "plugins"))
                .succeeded();
        assertThat(out)
                .contains(
                        "Shout: HELLO!\n",
                        "Snoop: java.lang.SecurityException",
                        "Hoard: java.lang.OutOfMemoryError",
                        "Spin: Stopped[limit=FUEL]\n",
                        "Quit: Exited[status=3]\n");
    }
}
