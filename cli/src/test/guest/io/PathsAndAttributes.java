import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;

import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardCopyOption;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Links, attributes, directory streams, stores and watches, with their failures. */
public class PathsAndAttributes {
    static void show(String label, Callable<?> step) {
        try {
            System.out.println(label + ": " + step.call());
        } catch (Exception e) {
            System.out.println(label + ": " + e);
        }
    }

    public static void main(String[] args) throws Exception {
        Path dir = Files.createDirectories(Path.of("tree/a/b")).getParent().getParent();
        Path file = Files.writeString(dir.resolve("file"), "text");
        Path link = Files.createSymbolicLink(dir.resolve("link"), Path.of("file"));
        Path loop = Files.createSymbolicLink(dir.resolve("loop"), Path.of("loop"));
        show(
                "links",
                () -> List.of(
                        Files.readSymbolicLink(link),
                        Files.isSameFile(link, file),
                        link.toRealPath().getFileName(),
                        Files.isSymbolicLink(link)));
        show("not a link", () -> Files.readSymbolicLink(file));
        show("loop", () -> Files.readString(loop));
        show("no follow", () -> Files.newInputStream(link, LinkOption.NOFOLLOW_LINKS));
        show("hard link", () -> Files.getAttribute(Files.createLink(dir.resolve("hard"), file), "unix:nlink"));
        show("exists", () -> Files.createFile(file));
        show("directory exists", () -> Files.createDirectory(file));
        show("not empty", () -> Files.deleteIfExists(dir.resolve("a")));
        show(
                "move onto full",
                () -> Files.move(
                        Files.createDirectory(dir.resolve("e")), dir.resolve("a"), StandardCopyOption.ATOMIC_MOVE));
        show("list a file", () -> Files.list(file));
        show("read a directory", () -> Files.readAllBytes(dir));
        show("through a file", () -> Files.size(file.resolve("x")));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-----"));
        Files.setLastModifiedTime(file, FileTime.from(Instant.ofEpochSecond(1000, 123_456_789)));
        Path copy = Files.copy(file, dir.resolve("copy"), StandardCopyOption.COPY_ATTRIBUTES);
        show(
                "copy",
                () -> List.of(
                        Files.readString(copy),
                        Files.getLastModifiedTime(copy),
                        Files.getAttribute(copy, "unix:mode"),
                        Files.isExecutable(copy)));
        show(
                "copy of nothing",
                () -> Files.size(Files.copy(Files.createFile(dir.resolve("empty")), dir.resolve("empty2"))));
        show(
                "temporary",
                () -> PosixFilePermissions.toString(
                        Files.getPosixFilePermissions(Files.createTempFile(dir.resolve("e"), "", ""))));
        show("owner", () -> Files.getOwner(Files.setOwner(file, Files.getOwner(dir))));
        show(
                "no such user",
                () -> dir.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("no-such-user"));
        show(
                "store",
                () -> List.of(
                        Files.getFileStore(dir).type(),
                        Files.getFileStore(dir).getBlockSize(),
                        Files.getFileStore(dir).getTotalSpace() > 0));
        show("extended", () -> {
            UserDefinedFileAttributeView view = Files.getFileAttributeView(file, UserDefinedFileAttributeView.class);
            view.write("colour", ByteBuffer.wrap(new byte[] {1, 2, 3}));
            String before = view.list() + " " + Arrays.toString((byte[]) Files.getAttribute(file, "user:colour"));
            view.delete("colour");
            return before + view.list();
        });
        show("hidden", () -> Files.getAttribute(file, "dos:hidden"));
        try (SecureDirectoryStream<Path> secure = (SecureDirectoryStream<Path>) Files.newDirectoryStream(dir)) {
            secure.move(Path.of("copy"), secure, Path.of("moved"));
            show(
                    "secure",
                    () -> secure.getFileAttributeView(Path.of("moved"), BasicFileAttributeView.class)
                            .readAttributes()
                            .size());
            show("secure delete", () -> {
                secure.deleteFile(Path.of("a"));
                return null;
            });
            secure.deleteFile(Path.of("moved"));
        }
        namesThatAreNoText(dir.resolve("a/b"));
        watch(Files.createDirectory(dir.resolve("watched")));
        try (Stream<Path> entries = Files.list(dir)) {
            System.out.println(entries.sorted().toList());
        }
    }

    static void namesThatAreNoText(Path dir) throws IOException {
        Files.writeString(Path.of(URI.create(dir.toUri() + "%FF%C3%A9")), "odd");
        try (Stream<Path> entries = Files.list(dir)) {
            Path odd = entries.findFirst().orElseThrow();
            Path link = Files.createSymbolicLink(dir.resolve("link"), odd.getFileName());
            System.out.println(
                    Files.readString(link) + " " + Files.readSymbolicLink(link).equals(odd.getFileName()) + " "
                            + dir.toUri().relativize(odd.toUri()));
        }
    }

    static void watch(Path dir) throws Exception {
        try (WatchService service = dir.getFileSystem().newWatchService()) {
            WatchKey key = dir.register(service, ENTRY_CREATE, ENTRY_DELETE);
            Files.delete(Files.createFile(dir.resolve("new")));
            Files.delete(dir);
            List<String> seen = new ArrayList<>();
            do {
                service.take().pollEvents().forEach(event -> seen.add(event.kind() + " " + event.context()));
            } while (key.reset());
            key.pollEvents().forEach(event -> seen.add(event.kind() + " " + event.context()));
            System.out.println(seen);
        }
    }
}
