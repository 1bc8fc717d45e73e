package dev.belljar.vm.gate.files;

import dev.belljar.vm.gate.descriptor.BlockedCalls;
import dev.belljar.vm.gate.descriptor.Errno;
import dev.belljar.vm.gate.files.PathGuard.Permit;
import dev.belljar.vm.gate.files.PathGuard.Use;
import dev.belljar.vm.gate.policy.DeniedException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Opens, creates, renames and deletes files. Paths come from {@link FileNames}; any thread may call. */
public final class HostFiles {
    private final PathGuard guard;
    private final BlockedCalls blockedCalls;

    public HostFiles(PathGuard guard, BlockedCalls blockedCalls) {
        this.guard = guard;
        this.blockedCalls = blockedCalls;
    }

    /** The options must say READ, WRITE or both. The caller releases the result. */
    public OpenNode open(Path path, Set<OpenOption> options, int permissions) throws IOException {
        boolean writing = options.contains(StandardOpenOption.WRITE);
        boolean mustBeNew = options.contains(StandardOpenOption.CREATE_NEW);
        boolean follow = !mustBeNew && !options.contains(LinkOption.NOFOLLOW_LINKS);
        Use use = !writing ? Use.READ : options.contains(StandardOpenOption.READ) ? Use.READ_WRITE : Use.WRITE;
        try (Permit permit = guard.permit(path, use, follow)) {
            Path real = permit.path();
            FileStatus status = mustBeNew ? null : FileStatus.find(real, follow);
            if (status != null && status.isDirectory()) {
                if (writing) {
                    throw Errno.EISDIR.exception();
                }
                real.getFileSystem().provider().checkAccess(real, AccessMode.READ);
                return new OpenDirectory(real, status);
            }
            FileChannel channel = status != null && status.isFifo()
                    ? blockedCalls.awaitOnOtherThread("belljar-open", () -> FileChannel.open(real, options))
                    : FileChannel.open(real, options, Permissions.atCreation(real, permissions, Permissions.NEW_FILE));
            try {
                if (status == null) {
                    status = FileStatus.find(real, true);
                }
                if (status == null) {
                    status = FileStatus.ofNameless(permissions, System.identityHashCode(channel));
                }
                return new OpenFile(real, status, channel, options, blockedCalls);
            } catch (IOException failure) {
                channel.close();
                throw failure;
            }
        } catch (UnsupportedOperationException _) {
            throw Errno.ENOTSUP.exception();
        }
    }

    /** Like {@link #open}, but refuses a directory. */
    public OpenFile openFile(Path path, Set<OpenOption> options, int permissions) throws IOException {
        OpenNode node = open(path, options, permissions);
        if (node instanceof OpenFile file) {
            return file;
        }
        node.release();
        throw Errno.EISDIR.exception();
    }

    public byte[] readAll(Path path) throws IOException {
        try (Permit permit = guard.permit(path, Use.READ, true)) {
            return Files.readAllBytes(permit.path());
        }
    }

    public List<String> list(Path directory) throws IOException {
        try (Permit permit = guard.permit(directory, Use.READ, true)) {
            if (!Files.isDirectory(permit.path())) {
                throw Errno.ENOTDIR.exception();
            }
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(permit.path())) {
                List<String> names = new ArrayList<>();
                for (Path entry : entries) {
                    names.add(String.valueOf(entry.getFileName()));
                }
                return names;
            } catch (DirectoryIteratorException failure) {
                throw Objects.requireNonNull(failure.getCause());
            }
        }
    }

    public void createDirectory(Path path, int permissions) throws IOException {
        try (Permit permit = guard.permit(path, Use.INSPECT, false)) {
            // Making a path's directories starts with those that exist, and those need no grant.
            if (Files.exists(permit.path(), LinkOption.NOFOLLOW_LINKS)) {
                throw Errno.EEXIST.exception();
            }
        } catch (DeniedException _) {
            // The denial below names the grant that is really needed.
        }
        try (Permit permit = guard.permit(path, Use.WRITE, false)) {
            Files.createDirectory(permit.path(), Permissions.atCreation(path, permissions, Permissions.NEW_DIRECTORY));
        }
    }

    /** Deletes a file, a link or an empty directory. */
    public void delete(Path path) throws IOException {
        try (Permit permit = guard.permit(path, Use.DELETE, false)) {
            Files.delete(permit.path());
        }
    }

    /** Deletes only if the path is of the expected kind. */
    public void delete(Path path, boolean directory) throws IOException {
        try (Permit permit = guard.permit(path, Use.DELETE, false)) {
            if (FileStatus.of(permit.path(), false).isDirectory() != directory) {
                throw (directory ? Errno.ENOTDIR : Errno.EISDIR).exception();
            }
            Files.delete(permit.path());
        }
    }

    /** The source must be readable too, or a file could be moved to where it is. */
    public void rename(Path from, Path to) throws IOException {
        try (Permit target = guard.permitRelinking(to);
                Permit source = guard.permit(from, Use.READ_WRITE, false)) {
            Files.move(
                    source.path(), target.path(), StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    public void createHardLink(Path link, Path existing) throws IOException {
        try (Permit name = guard.permitRelinking(link);
                Permit file = guard.permit(existing, Use.READ_WRITE, false)) {
            Files.createLink(name.path(), file.path());
        } catch (UnsupportedOperationException _) {
            throw Errno.ENOTSUP.exception();
        }
    }

    /** The target must be the guest's to write, so that it leaves no trap for other programs. */
    public void createSymbolicLink(Path link, byte[] target) throws IOException {
        Path text = FileNames.parse(link.getFileSystem(), target);
        try (Permit name = guard.permitRelinking(link);
                Permit _ = guard.permit(name.path().resolveSibling(text), Use.WRITE, false)) {
            Files.createSymbolicLink(name.path(), text);
        } catch (UnsupportedOperationException _) {
            throw Errno.ENOTSUP.exception();
        }
    }

    public Path readLink(Path link) throws IOException {
        try (Permit permit = guard.permit(link, Use.INSPECT, false)) {
            return Files.readSymbolicLink(permit.path());
        } catch (UnsupportedOperationException _) {
            throw Errno.EINVAL.exception();
        }
    }

    public Path realPath(Path path) throws IOException {
        try (Permit permit = guard.permit(path, Use.INSPECT, true)) {
            return permit.path().toRealPath();
        }
    }

    /** The real path of as much as exists, followed by the rest without its dots. */
    public Path canonicalPath(Path path) throws IOException {
        try (Permit permit = guard.permit(path, Use.INSPECT, true)) {
            Path whole = permit.path();
            Path existing = whole;
            while (!Files.exists(existing) && existing.getParent() != null) {
                existing = Objects.requireNonNull(existing.getParent());
            }
            int found = existing.getNameCount();
            Path real = existing.toRealPath();
            if (found + 1 < whole.getNameCount()) {
                requireCouldExist(real.resolve(whole.getName(found)));
            }
            return found == whole.getNameCount()
                    ? real
                    : real.resolve(whole.subpath(found, whole.getNameCount())).normalize();
        }
    }

    private static void requireCouldExist(Path directory) throws IOException {
        try {
            directory.getFileSystem().provider().readAttributesIfExists(directory, BasicFileAttributes.class);
        } catch (IOException failure) {
            Errno errno = Errno.of(failure);
            if (errno == Errno.ELOOP || errno == Errno.ENAMETOOLONG) {
                throw failure;
            }
        }
    }
}
