package dev.belljar.cli.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belljar.api.Program;
import dev.belljar.cli.support.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LaunchLineTest {
    private static LaunchLine parse(String... words) {
        return new LaunchLine(List.of(words), null);
    }

    @Test
    void wordsAfterTheProgramAreItsOwn() {
        LaunchLine line = parse("-Xint", "--add-modules", "a,b", "-p", "mods", "-m", "app/Main", "-Xcomp", "@file");
        assertThat(line.optionWords()).containsExactly("-Xint", "--add-modules=a,b", "--module-path=mods");
        assertThat(line.portableOptionWords()).containsExactly("--add-modules=a,b", "--module-path=mods");
        assertThat(line.program()).isEqualTo(new Program(Program.Kind.MODULE, "app/Main", List.of("-Xcomp", "@file")));
    }

    @Test
    void atSignsCanBeTakenLiterally() {
        assertThat(parse("-cp", "@@odd", "Main").classPath()).isEqualTo("@odd");
        assertThat(parse("--disable-@files", "-cp", "@odd", "Main").classPath()).isEqualTo("@odd");
    }

    @Test
    void theLastClassPathWins() {
        assertThat(new LaunchLine(List.of("Main"), "env").classPath()).isEqualTo("env");
        assertThat(new LaunchLine(List.of("-cp", "a", "-Djava.class.path=b", "Main"), "env").classPath())
                .isEqualTo("b");
    }

    @Test
    void wildcardsMatchOnlyJars(@TempDir Path folder) throws IOException {
        assertThat(ClassPaths.expand(folder + "/*")).isEqualTo(folder + "/*");
        Files.createFile(folder.resolve("a.jar"));
        Files.createFile(folder.resolve("b.zip"));
        assertThat(ClassPaths.expand("x::" + folder + "/*")).isEqualTo("x::" + folder + "/a.jar");
    }

    @Test
    void argumentFilesFollowTheManual() {
        assertThat(
                        ArgumentFile.split(
                                "a\r\n\r\n b # c\r\n\"d e\"f 'g\"h' \"\" i\\j \"k\\\\l\\n\" \"m\\\r\n   n\" \"open\nlost#x\nend"))
                .containsExactly("a", "b", "d ef", "g\"h", "", "i\\j", "k\\l\n", "mn", "open", "end");
    }

    @Test
    void anArgumentHasNoComments() {
        assertThat(ArgumentFile.splitArgument("/c#/java -Da=#1 'b c'")).containsExactly("/c#/java", "-Da=#1", "b c");
    }

    @Test
    void sizesHaveBinaryUnits() {
        assertThat(Stream.of("7", "2k", "3M", "5g").map(Sizes::parse)).containsExactly(7L, 2048L, 3L << 20, 5L << 30);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-Xmx",
                "-Xmxm",
                "-Xmx-4m",
                "-Xmx1.5g",
                "-Xmx99999999999t",
                "-Xss2g",
                "--gc-stress=0",
                "--sun-misc-unsafe-memory-access=maybe"
            })
    void refusalsNameTheOption(String option) {
        assertThatThrownBy(() -> parse(option, "Main"))
                .isInstanceOf(UserError.class)
                .hasMessageStartingWith(option + ": ");
    }
}
