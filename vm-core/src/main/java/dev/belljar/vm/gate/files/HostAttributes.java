package dev.belljar.vm.gate.files;

import dev.belljar.vm.gate.descriptor.Errno;
import dev.belljar.vm.gate.files.PathGuard.Permit;
import dev.belljar.vm.gate.files.PathGuard.Use;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.AccessMode;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and changes what is known about files. Paths come from {@link FileNames}; any thread may call. */
public final class HostAttributes {
    /** An owner or group that is to stay as it is. */
    private static final int UNCHANGED = -1;

    private final PathGuard guard;

    /** The size of a file system, in bytes. */
    public record Space(long blockSize, long total, long free, long usable) {}

    public HostAttributes(PathGuard guard) {
        this.guard = guard;
    }

    public FileStatus status(Path path, boolean followLinks) throws IOException {
        try (Permit permit = guard.permit(path, Use.INSPECT, followLinks)) {
            return FileStatus.of(permit.path(), followLinks);
        }
    }

    /** Cheaper than {@link #status}, above all for a missing file, for which it is null. */
    public @Nullable BasicFileAttributes basics(Path path) throws IOException {
        try (Permit permit = guard.permit(path, Use.INSPECT, true)) {
            return path.getFileSystem().provider().readAttributesIfExists(permit.path(), BasicFileAttributes.class);
        }
    }

    /** Fails unless the file exists and its permissions allow these uses. */
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        try (Permit permit = guard.permit(path, Use.INSPECT, true)) {
            path.getFileSystem().provider().checkAccess(permit.path(), modes);
        }
    }

    public void setMode(Path path, int mode, boolean followLinks) throws IOException {
        try (Permit permit = guard.permit(path, Use.WRITE, followLinks)) {
            if (FileNames.isOnHost(path)) {
                set(permit, "unix:mode", mode & FileStatus.PERMISSION_BITS, followLinks);
            } else {
                set(permit, "posix:permissions", Permissions.fromBits(mode), followLinks);
            }
        }
    }

    public void setOwners(Path path, int owner, int group, boolean followLinks) throws IOException {
        try (Permit permit = guard.permit(path, Use.WRITE, followLinks)) {
            if (!FileNames.isOnHost(path)) {
                // Such a file system shows one owner for all its files.
                if (owner > 0 || group > 0) {
                    throw Errno.ENOTSUP.exception();
                }
                return;
            }
            if (owner != UNCHANGED) {
                set(permit, "unix:uid", owner, followLinks);
            }
            if (group != UNCHANGED) {
                set(permit, "unix:gid", group, followLinks);
            }
        }
    }

    private static void set(Permit permit, String attribute, Object value, boolean followLinks) throws IOException {
        try {
            Files.setAttribute(permit.path(), attribute, value, FileStatus.linkOptions(followLinks));
        } catch (UnsupportedOperationException _) {
            throw Errno.ENOTSUP.exception();
        }
    }

    public void setTimes(Path path, @Nullable FileTime accessed, FileTime modified, boolean followLinks)
            throws IOException {
        try (Permit permit = guard.permit(path, Use.WRITE, followLinks)) {
            view(permit, BasicFileAttributeView.class, followLinks).setTimes(modified, accessed, null);
        }
    }

    public Space space(Path path) throws IOException {
        try (Permit permit = guard.permit(path, Use.INSPECT, true)) {
            FileStore store = Files.getFileStore(permit.path());
            long blockSize = FileNames.isOnHost(path) ? store.getBlockSize() : 1;
            return new Space(blockSize, store.getTotalSpace(), store.getUnallocatedSpace(), store.getUsableSpace());
        }
    }

    /** The names of the file's extended attributes in the user namespace, without its prefix. */
    public List<String> extendedNames(Path path) throws IOException {
        try (Permit permit = guard.permit(path, Use.INSPECT, true)) {
            return view(permit, UserDefinedFileAttributeView.class, true).list();
        }
    }

    public byte[] extended(Path path, String name) throws IOException {
        try (Permit permit = guard.permit(path, Use.READ, true)) {
            UserDefinedFileAttributeView view = view(permit, UserDefinedFileAttributeView.class, true);
            ByteBuffer value = ByteBuffer.allocate(view.size(name));
            view.read(name, value);
            return value.array();
        }
    }

    /** A null value removes the attribute. */
    public void setExtended(Path path, String name, @Nullable ByteBuffer value) throws IOException {
        try (Permit permit = guard.permit(path, Use.WRITE, true)) {
            UserDefinedFileAttributeView view = view(permit, UserDefinedFileAttributeView.class, true);
            if (value == null) {
                view.delete(name);
            } else {
                view.write(name, value);
            }
        }
    }

    private static <V extends FileAttributeView> V view(Permit permit, Class<V> kind, boolean followLinks)
            throws IOException {
        V view = Files.getFileAttributeView(permit.path(), kind, FileStatus.linkOptions(followLinks));
        if (view == null) {
            throw Errno.ENOTSUP.exception();
        }
        return view;
    }
}
