package dev.belljar.cli.support;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A result file that is checked before the work starts, and then written whole or not at all. */
public final class OutputFile {
    private final String name;
    private final Path target;
    /** A device or a pipe, such as /dev/null, is written in place. */
    private final boolean special;

    /** Throws {@link UserError} unless the file can be written. */
    public OutputFile(String name) {
        this.name = name;
        Path path = Path.of(name);
        if (Files.isDirectory(path)) {
            throw new UserError("cannot write " + name + ": it is a directory");
        }
        boolean exists = Files.exists(path);
        if (exists && !Files.isWritable(path)) {
            throw new UserError("cannot write " + name + ": permission denied");
        }
        special = standardStream() != null || (exists && !Files.isRegularFile(path));
        try {
            target = exists && !special ? path.toRealPath() : path.toAbsolutePath();
            if (!special) {
                Files.delete(Files.createFile(draft()));
            }
        } catch (IOException e) {
            throw new UserError("write " + name, e);
        }
    }

    /** Bytes that may be too many to hold at once. */
    public interface Content {
        void writeTo(OutputStream stream) throws IOException;
    }

    public void write(String content) {
        write(stream -> stream.write(content.getBytes(StandardCharsets.UTF_8)));
    }

    /** Without attributes, a file that is replaced gets no permission that it did not have. */
    public void write(Content content, FileAttribute<?>... attributes) {
        try {
            PrintStream stream = standardStream();
            if (stream != null) {
                content.writeTo(stream);
                return;
            }
            if (special) {
                append(target, content);
                return;
            }
            Path draft = draft();
            try {
                append(Files.createFile(draft, attributes.length > 0 ? attributes : permissionsOfTarget()), content);
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new UserError("write " + name, e);
        }
    }

    private FileAttribute<?>[] permissionsOfTarget() throws IOException {
        return Files.exists(target)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(Files.getPosixFilePermissions(target))}
                : new FileAttribute<?>[0];
    }

    private static void append(Path file, Content content) throws IOException {
        try (OutputStream stream = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
            content.writeTo(stream);
        }
    }

    /** Opened anew, a redirected stream would have a position of its own, and the two would overwrite each other. */
    private @Nullable PrintStream standardStream() {
        return switch (name) {
            case "/dev/stdout" -> System.out;
            case "/dev/stderr" -> System.err;
            default -> null;
        };
    }

    private Path draft() {
        return target.resolveSibling(".belljar-" + UUID.randomUUID());
    }
}
