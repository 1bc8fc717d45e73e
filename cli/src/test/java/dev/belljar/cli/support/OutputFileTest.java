package dev.belljar.cli.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
    @TempDir
    Path folder;

    @Test
    void leavesTheOldFileUntilItWritesAndKeepsALink() throws IOException {
        Path file = Files.writeString(folder.resolve("result"), "old");
        Path link = Files.createSymbolicLink(folder.resolve("link"), file);
        OutputFile output = new OutputFile(link.toString());
        assertThat(file).hasContent("old");
        output.write("new");
        assertThat(file).hasContent("new");
        assertThat(link).isSymbolicLink();
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("result", "link");
    }

    @Test
    void aPrivateFileStaysPrivate() throws IOException {
        Path file = Files.createFile(folder.resolve("result"));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        new OutputFile(file.toString()).write("new");

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void refusesAtOnce() {
        assertThatThrownBy(() -> new OutputFile(folder.toString())).hasMessageEndingWith("it is a directory");
        assertThatThrownBy(() -> new OutputFile(folder + "/a/b")).hasMessageEndingWith("no such file or directory");
    }
}
