package dev.belljar.cli.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belljar.cli.launch.LaunchLine;
import dev.belljar.cli.support.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceFileTest {
    @TempDir
    Path sources;

    @TempDir
    Path classes;

    private String compile(String file, String text, String... options) throws IOException {
        Path source = Files.writeString(sources.resolve(file), text);
        return new SourceFile(source.toString()).compile(new LaunchLine(List.of(options), null), classes);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "A.java | void main() {} | A",
                "A.java | public class B { void main() {} } class A { void main() {} } | B",
                "A.java | class B {} class A { void main() {} } | A",
                "A.java | package not.its.folder; class A { void main() {} } | not.its.folder.A",
                "script | '#!/bin/java --source 25\r\nclass B { void main() {} }' | B"
            })
    void findsTheMainClassAsJavaDoes(String file, String text, String mainClass) throws IOException {
        assertThat(compile(file, text)).isEqualTo(mainClass);
        assertThat(classes.resolve(mainClass.replace('.', '/') + ".class")).exists();
    }

    @Test
    void compilesTheRestOfItsSourceTree() throws IOException {
        Files.createDirectories(sources.resolve("p/q"));
        Files.writeString(sources.resolve("p/Helper.java"), "package p; public class Helper {}");
        compile("p/q/A.java", "package p.q; class A { void main() { new p.Helper(); } }");

        assertThat(classes.resolve("p/Helper.class")).exists();
    }

    @Test
    void leavesTheSourcesOfALibraryAlone(@TempDir Path library) throws IOException {
        Path source = Files.writeString(library.resolve("Library.java"), "class Library {}");
        new SourceFile(source.toString()).compile(new LaunchLine(List.of(), null), library);
        Files.writeString(source, "class Library extends Absent {}");

        assertThat(compile("A.java", "void main() { new Library(); }", "-cp", library.toString()))
                .isEqualTo("A");
    }

    @Test
    void compilesAFileBesideAModuleDeclaration() throws IOException {
        Files.writeString(sources.resolve("module-info.java"), "module app {}");
        Files.createDirectory(sources.resolve("p"));

        assertThat(compile("p/A.java", "package p; class A { void main() {} }")).isEqualTo("p.A");
    }

    @Test
    void takesTheOptionsOfTheRun() throws IOException {
        String text = "void main() { jdk.internal.misc.VM.isBooted(); }";

        assertThat(compile("A.java", text, "--enable-preview", "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED"))
                .isEqualTo("A");
        assertThatThrownBy(() -> compile("A.java", text, "--source", "99"))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("99");
    }

    @Test
    void refusesAFileWithoutAClass() {
        assertThatThrownBy(() -> compile("A.java", "")).hasMessageEndingWith("declares no class");
    }
}
