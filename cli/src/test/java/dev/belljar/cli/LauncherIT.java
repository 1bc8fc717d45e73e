package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Execution(ExecutionMode.CONCURRENT)
class LauncherIT {
    @TempDir
    static Path work;

    @BeforeAll
    static void buildPrograms() throws IOException {
        Tools.compile(work.resolve("classes"), "Show", """
                public class Show {
                    public static void main(String[] args) throws Exception {
                        System.out.println(String.join("|", args));
                        for (String key : new String[] {"a", "b", "java.class.path", "sun.java.command"}) {
                            System.out.println(System.getProperty(key));
                        }
                        System.out.println(Show.class.desiredAssertionStatus());
                        System.out.println(String.class.getDeclaredField("value").trySetAccessible());
                        System.in.transferTo(System.out);
                        System.err.println("to stderr");
                        System.exit(args.length);
                    }
                }""");
        Tools.compile(work.resolve("classes"), "Instance", "void main() { IO.println(\"instance main\"); }");
        Tools.compile(
                work.resolve("classes"), "Throws", "void main() { throw new IllegalStateException(\"on purpose\"); }");
        Tools.run(
                "jar",
                List.of("-c", "-f", work + "/lib/show.jar", "-e", "Show", "-C", work + "/classes", "Show.class"));
        Path manifest = Files.writeString(work.resolve("manifest"), "Main-Class: Show\nClass-Path: lib/show.jar\n");
        Tools.run("jar", List.of("-c", "-f", work + "/thin.jar", "-m", manifest.toString()));
        Tools.compile(work.resolve("modules/app"), "module-info", "module app {}");
        Tools.compile(
                work.resolve("modules/app"),
                "Main",
                "package p; class Main { void main() { IO.println(getClass().getModule()); } }");
        Files.writeString(
                work.resolve("options"),
                "# a comment\r\n-cp classes\r\n\r\n  \"-Da=two words\"\t-Db='x\\ty'\r\nShow first");
        Tools.compile(
                work.resolve("patch"),
                "Extra",
                "package java.util; public class Extra {}",
                "--patch-module",
                "java.base=" + work.resolve("patch"));
        Tools.compile(
                work.resolve("patch"),
                "Stack",
                "package java.util; public class Stack { public String toString() { return \"patched\"; } }",
                "--patch-module",
                "java.base=" + work.resolve("patch"));
        Tools.run("jar", List.of("-c", "-f", work + "/patch.jar", "-C", work + "/patch", "java"));
        Tools.compile(
                work.resolve("classes"),
                "Patched",
                "void main() throws Exception { IO.println(new Stack<>() + \" \" + Class.forName(\"java.util.Extra\").getModule()); }");
        Tools.compile(work, "Here", "void main() { IO.println(System.getProperty(\"java.class.path\")); }");
        Files.writeString(work.resolve("Garbage.class"), "no class");
        Files.writeString(work.resolve("garbage.jar"), "no jar");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-cp classes -Da=1=2 -Db -ea Show x -version @options",
                "--class-path=lib/* -enableassertions -da:Show Show",
                "-cp ignored -jar lib/show.jar x y",
                "-jar -Da=1 thin.jar",
                "@options second",
                "--add-opens java.base/java.util=ALL-UNNAMED --add-opens=java.base/java.lang=ALL-UNNAMED -cp classes Show",
                "-p modules -m app/p.Main",
                "--patch-module java.base=absent:patch -cp classes Patched",
                "--patch-module=java.base=patch.jar -cp classes Patched",
                "-cp classes Instance",
                "-cp classes Throws",
                "classes/Instance.java",
                "Here",
                "Here.java",
                "--source 25 Here.java",
                "--class-path= Here",
                "Missing",
                "Garbage",
                "-jar garbage.jar"
            })
    void behavesAsJava(String line) {
        Run expected = Run.of(Installation.host(work, line.split(" ")), "input\n");
        assertThat(Run.of(Installation.belljar(work, line.split(" ")), "input\n"))
                .usingRecursiveComparison()
                // The reason why a file is no jar is worded by each JVM.
                .withEqualsForFields(
                        (String a, String b) ->
                                line.contains("garbage.jar") ? !a.contains("\tat ") && !a.isEmpty() : a.equals(b),
                        "err")
                .isEqualTo(expected);
    }

    @Test
    void runsAScriptWhoseOptionsArriveAsOneWord() throws IOException {
        Files.writeString(work.resolve("script"), """
                #!/opt/belljar/bin/belljar --source 25 -Da=b
                void main(String[] args) { IO.println(System.getProperty("a") + args[0]); }""");

        assertThat(Run.of(Installation.belljar(work, "--source 25 -Da=b", "./script", "c"))
                        .succeeded())
                .isEqualTo("bc\n");
    }

    @Test
    void namesTheLogAsHotSpotDoes(@TempDir Path logs) {
        Run.of(Installation.belljar(work, "-Xlog:gc:file=\"" + logs + "/a:%p_%t.log\":uptime", "Here"))
                .succeeded();

        assertThat(logs.toFile().list()).singleElement().asString().matches("a:\\d+_[-\\d]{10}_[-\\d]{8}\\.log");
    }

    @Test
    void saysWhenItPassesOverTheChosenJdk() {
        ProcessBuilder command = Installation.belljar(work, "Here");
        command.environment().put("JAVA25_HOME", "absent");
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Run run = Run.of(command);

        assertThat(run.succeeded()).isEqualTo(".\n");
        assertThat(run.err()).contains("JAVA25_HOME (absent) is no JDK 25").hasLineCount(1);
    }

    @Test
    void takesTheClassPathFromTheEnvironment() {
        ProcessBuilder command = Installation.belljar(work, "Instance");
        command.environment().put("CLASSPATH", "classes");
        assertThat(Run.of(command).succeeded()).isEqualTo("instance main\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--frobnicate Show | unknown option --frobnicate",
                "-Xmx12q Show | '12q' is not a size",
                "-Xmx1k Show | the heap needs at least",
                "-cp | -cp needs a value",
                "-jar absent.jar | cannot read the jar absent.jar",
                "@absent | cannot read the argument file absent",
                "-javaagent:a.jar Show | is not supported",
                "--list-modules | is not supported",
                "-jar classes | it is not a file",
                "--stats=absent/s.json -cp classes Show | cannot write absent/s.json"
            },
            quoteCharacter = '`')
    void refusesBadInputInOneLine(String line, String message) {
        Run run = Run.of(Installation.belljar(work, line.split(" ")));
        assertThat(run.status()).isOne();
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).startsWith("belljar: ").contains(message).hasLineCount(1);
    }

    @Test
    void acceptsHotSpotTuningWithOneLine() {
        Run run = Run.of(Installation.belljar(work, "-XX:+UseG1GC", "-Xms1g", "-cp", "classes", "Instance"));
        assertThat(run.succeeded()).isEqualTo("instance main\n");
        assertThat(run.err()).contains("-XX:+UseG1GC -Xms1g").hasLineCount(1);
    }

    @Test
    void writesStatisticsAfterSystemExit() throws IOException {
        Run run = Run.of(
                Installation.belljar(work, "--stats=s.json", "-Xint", "--gc-stress", "-cp", "classes", "Show", "x"));
        assertThat(run.status()).isOne();
        JsonObject statistics =
                JsonParser.parseString(Files.readString(work.resolve("s.json"))).getAsJsonObject();
        assertThat(statistics.get("methodsCompiled").getAsLong()).isZero();
        for (String counter : List.of("classesLoaded", "collections", "allocatedBytes")) {
            assertThat(statistics.get(counter).getAsLong()).as(counter).isPositive();
        }
    }

    @Test
    void logsLoadedClasses() {
        assertThat(Run.of(Installation.belljar(work, "-verbose:class", "-cp", "classes", "Instance"))
                        .succeeded())
                .contains("java.lang.Object", "Instance");
    }

    @Test
    void answersThroughALinkAndAsAJavaHome() throws IOException {
        Path link = Files.createSymbolicLink(work.resolve("link"), Installation.LAUNCHER);
        assertThat(Run.of(Installation.command(link, work, "--help")).succeeded())
                .startsWith("Usage: belljar");
        Run version = Run.of(Installation.command(Installation.ROOT.resolve("home/bin/java"), work, "-version"));
        assertThat(version.succeeded()).isEmpty();
        assertThat(version.err()).startsWith("openjdk version \"25").contains("Belljar (build 0.");
    }
}
