package dev.belljar.vm.gate;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belljar.vm.gate.files.FileNames;
import dev.belljar.vm.gate.files.HostFiles;
import dev.belljar.vm.gate.files.OpenNode;
import dev.belljar.vm.gate.files.Permissions;
import dev.belljar.vm.gate.policy.AccessPolicy;
import dev.belljar.vm.gate.policy.DeniedException;
import dev.belljar.vm.gate.policy.Grants;
import dev.belljar.vm.gate.policy.JdkFiles;
import dev.belljar.vm.gate.process.Launch;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileGrantsTest {
    private Path readable;
    private Path writable;
    private Path secret;
    private HostGate gate;
    private HostFiles files;

    @BeforeEach
    void grant(@TempDir Path temporary) throws IOException {
        Path root = temporary.toRealPath();
        readable = Files.createDirectory(root.resolve("read"));
        writable = Files.createDirectory(root.resolve("write"));
        secret = Files.writeString(
                Files.createDirectory(root.resolve("read-not")).resolve("secret"), "secret");
        Files.writeString(readable.resolve("file"), "text");
        gate = HostGate.builder(Grants.builder()
                        .allowRead(readable)
                        .allowRead(writable)
                        .allowWrite(writable)
                        .build())
                .build();
        files = gate.files();
    }

    @AfterEach
    void close() {
        gate.close();
    }

    private static void assertNeeds(String grant, ThrowingCallable request) {
        assertThatThrownBy(request).isInstanceOf(DeniedException.class).hasMessageEndingWith("it needs " + grant);
    }

    private void create(Path path) throws IOException {
        files.open(path, Set.of(WRITE, CREATE), Permissions.NEW_FILE).release();
    }

    @Test
    void aGrantCoversItsTreeAndNoSiblingWithTheSamePrefix() throws IOException {
        assertThat(files.readAll(readable.resolve("file"))).asString().isEqualTo("text");
        assertNeeds("--allow-read=" + secret, () -> files.readAll(secret));
        assertNeeds("--allow-read=" + secret, () -> gate.attributes().basics(secret));
    }

    /** Judging a path takes time by the square of its length, so the kernel's limit must hold before that. */
    @Test
    void aNameThatIsTooLongForTheKernelIsNotJudged() throws IOException {
        assertThat(gate.names().locate("/x".repeat(2047) + "x").getNameCount()).isEqualTo(2047);
        assertThatThrownBy(() -> gate.names().locate("/x".repeat(2048))).hasMessage("File name too long");
        assertThatThrownBy(
                        () -> files.createSymbolicLink(writable.resolve("link"), NativeText.encode("x/".repeat(2048))))
                .hasMessage("File name too long");
        Path link = Files.createSymbolicLink(writable.resolve("link"), Path.of("x/".repeat(2000)));
        assertThatThrownBy(() -> gate.attributes().basics(link.resolve("x/".repeat(100) + "../".repeat(100))))
                .hasMessage("File name too long");
    }

    @Test
    void directoriesAboveAGrantCanBeInspectedButNotListed() throws IOException {
        assertThat(gate.attributes().status(readable.getParent(), true).isDirectory())
                .isTrue();
        assertNeeds("--allow-read=" + readable.getParent(), () -> files.list(readable.getParent()));
    }

    @Test
    void dotsDoNotLeadOut() {
        assertNeeds("--allow-read=" + secret, () -> files.readAll(readable.resolve("../read-not/secret")));
        assertNeeds("--allow-read=" + secret, () -> files.readAll(readable.resolve("missing/../../read-not/secret")));
    }

    @Test
    void linksDoNotLeadOut() throws IOException {
        Path toDirectory = Files.createSymbolicLink(readable.resolve("door"), Path.of("../read-not"));
        Path chain = Files.createSymbolicLink(readable.resolve("chain"), Path.of("door/secret"));
        assertNeeds("--allow-read=" + secret, () -> files.readAll(chain));
        assertNeeds("--allow-read=" + secret, () -> files.readAll(toDirectory.resolve("../read-not/secret")));
        assertThat(files.readLink(chain)).hasToString("door/secret");
    }

    @ParameterizedTest
    @ValueSource(strings = {"door/", "door//", "..//read-not/", ".//door/./"})
    void spareSlashesInALinkHideNothing(String target) throws Exception {
        Files.createSymbolicLink(readable.resolve("door"), secret.getParent());
        assertThat(new ProcessBuilder("ln", "-s", target, readable + "/odd")
                        .start()
                        .waitFor())
                .isZero();
        assertNeeds("--allow-read=" + secret, () -> files.readAll(readable.resolve("odd/secret")));
    }

    @Test
    void aDanglingLinkCreatesNothingOutside() throws IOException {
        Path outside = secret.resolveSibling("new");
        Path link = Files.createSymbolicLink(writable.resolve("link"), outside);
        assertNeeds("--allow-write=" + outside, () -> create(link));
        files.delete(link);
        assertThat(outside).doesNotExist();
    }

    @Test
    void aLoopOfLinksIsAnOrdinaryFailure() throws IOException {
        Path loop = Files.createSymbolicLink(readable.resolve("loop"), Path.of("loop"));
        assertThatThrownBy(() -> files.readAll(loop)).isInstanceOf(FileSystemLoopException.class);
        files.createDirectory(writable.resolve("still-works"), Permissions.NEW_DIRECTORY);
        files.rename(writable.resolve("still-works"), writable.resolve("renamed"));
    }

    @Test
    void nothingChangesWhatMayOnlyBeRead() throws IOException {
        Path file = readable.resolve("file");
        Path inside = writable.resolve("name");
        for (ThrowingCallable request : List.<ThrowingCallable>of(
                () -> create(file),
                () -> files.delete(file),
                () -> files.rename(file, inside),
                () -> files.createHardLink(inside, file),
                () -> files.createSymbolicLink(inside, NativeText.encode("../read/file")),
                () -> gate.attributes().setMode(file, 0777, true),
                () -> gate.attributes().setTimes(file, null, FileTime.fromMillis(0), true))) {
            assertNeeds("--allow-write=" + file, request);
        }
        assertThat(file).hasContent("text");
    }

    @Test
    void anOpenFileDoesNotStandForAnotherThatTakesItsName() throws IOException {
        Path name = Files.writeString(writable.resolve("name"), "first");
        OpenNode node = files.open(name, Set.of(READ), 0);
        Files.move(Files.writeString(writable.resolve("other"), "the second"), name, StandardCopyOption.ATOMIC_MOVE);
        assertThat(node.status().size()).isEqualTo(5);
        assertThatThrownBy(node::path).isInstanceOf(IOException.class);
        node.release();
    }

    @Test
    void theJdkNeedsNoGrant() throws IOException {
        assertThat(files.readAll(JdkFiles.home().resolve("conf/security/java.security")))
                .isNotEmpty();
        assertThat(files.readAll(JdkFiles.home().resolve("lib/security/cacerts")))
                .isNotEmpty();
    }

    @Test
    void theEnvironmentAndProgramsAreClosed() {
        try (HostGate closed =
                HostGate.builder(Grants.builder().build()).inheritEnvironment().build()) {
            assertThat(closed.environment()).isEmpty();
            assertThat(closed.machine().property("user.name")).isEqualTo("nobody");
            assertThat(closed.processes().describe(closed.processes().ownId())).isEmpty();
            assertNeeds(
                    "--allow-run",
                    () -> closed.processes()
                            .start(new Launch(List.of("true"), null, readable, new int[] {0, 1, 2}, false)));
        }
    }

    @Test
    void aGuestWithItsOwnFileSystemSeesOnlyThatAndWhatIsLent() throws IOException {
        try (FileSystem own = FileSystems.newFileSystem(writable.resolve("own.zip"), Map.of("create", "true"));
                HostGate other = HostGate.builder(AccessPolicy.allowAll())
                        .fileSystem(own)
                        .lendHostPath(readable)
                        .build()) {
            FileNames names = other.names();
            other.files().createDirectory(names.locate("made"), Permissions.NEW_DIRECTORY);
            assertThat(own.getPath("/made")).isDirectory();
            assertThat(other.files().readAll(names.locate(readable + "/file")))
                    .asString()
                    .isEqualTo("text");
            assertThatThrownBy(() -> other.files().readAll(names.locate(readable + "/../read-not/secret")))
                    .isInstanceOf(NoSuchFileException.class);
            assertThatThrownBy(() -> other.files().delete(names.locate(readable + "/file")))
                    .hasMessage("Read-only file system");
        }
    }
}
