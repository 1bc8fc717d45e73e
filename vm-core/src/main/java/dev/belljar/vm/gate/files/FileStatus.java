package dev.belljar.vm.gate.files;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What {@code stat} tells of a file. */
public record FileStatus(
        int mode,
        long inode,
        long device,
        long specialDevice,
        int links,
        int owner,
        int group,
        long size,
        FileTime accessed,
        FileTime modified,
        FileTime changed,
        FileTime created) {
    public static final int PERMISSION_BITS = 07777;

    private static final int TYPE_BITS = 0170000;
    private static final int FIFO = 0010000;
    private static final int CHARACTER_DEVICE = 0020000;
    private static final int DIRECTORY = 0040000;
    private static final int REGULAR = 0100000;
    private static final int LINK = 0120000;

    // Not "unix:*", which would look up the names of the owner and the group.
    private static final String UNIX_ATTRIBUTES =
            "unix:mode,ino,dev,rdev,nlink,uid,gid,size,lastAccessTime,lastModifiedTime,ctime,creationTime";

    static FileStatus of(Path path, boolean followLinks) throws IOException {
        if (!FileNames.isOnHost(path)) {
            return ofForeign(path, linkOptions(followLinks));
        }
        Map<String, Object> unix = Files.readAttributes(path, UNIX_ATTRIBUTES, linkOptions(followLinks));
        return new FileStatus(
                get(unix, "mode", Integer.class),
                get(unix, "ino", Long.class),
                get(unix, "dev", Long.class),
                get(unix, "rdev", Long.class),
                get(unix, "nlink", Integer.class),
                get(unix, "uid", Integer.class),
                get(unix, "gid", Integer.class),
                get(unix, "size", Long.class),
                get(unix, "lastAccessTime", FileTime.class),
                get(unix, "lastModifiedTime", FileTime.class),
                get(unix, "ctime", FileTime.class),
                get(unix, "creationTime", FileTime.class));
    }

    /** Null if the file cannot be reached, which may have come about only during the call. */
    static @Nullable FileStatus find(Path path, boolean followLinks) throws IOException {
        try {
            return Files.exists(path, linkOptions(followLinks)) ? of(path, followLinks) : null;
        } catch (NoSuchFileException _) {
            return null;
        }
    }

    /** For a new file that lost its name before it could be looked at. It is on no device, so no path leads to it. */
    static FileStatus ofNameless(int permissions, long inode) {
        FileTime now = FileTime.fromMillis(System.currentTimeMillis());
        return new FileStatus(REGULAR | permissions, inode, -1, 0, 0, 0, 0, 0, now, now, now, now);
    }

    /** Another provider's files have no numbers, so the file key or the real path stands in for the inode. */
    private static FileStatus ofForeign(Path path, LinkOption[] options) throws IOException {
        BasicFileAttributes basic = Files.readAttributes(path, BasicFileAttributes.class, options);
        int type = basic.isDirectory()
                ? DIRECTORY
                : basic.isSymbolicLink() ? LINK : basic.isRegularFile() ? REGULAR : CHARACTER_DEVICE;
        int permissions = Permissions.areKeptBy(path)
                ? Permissions.toBits(Files.getPosixFilePermissions(path, options))
                : basic.isDirectory() ? Permissions.NEW_DIRECTORY : Permissions.NEW_FILE;
        Object key = basic.fileKey() != null ? basic.fileKey() : path.toRealPath(options);
        long inode = UUID.nameUUIDFromBytes(key.toString().getBytes(StandardCharsets.UTF_8))
                .getMostSignificantBits();
        return new FileStatus(
                type | permissions,
                inode,
                0,
                0,
                1,
                0,
                0,
                basic.size(),
                basic.lastAccessTime(),
                basic.lastModifiedTime(),
                basic.lastModifiedTime(),
                basic.creationTime());
    }

    private static <T> T get(Map<String, Object> attributes, String name, Class<T> type) {
        return type.cast(Objects.requireNonNull(attributes.get(name)));
    }

    static LinkOption[] linkOptions(boolean followLinks) {
        return followLinks ? new LinkOption[0] : new LinkOption[] {LinkOption.NOFOLLOW_LINKS};
    }

    public boolean isDirectory() {
        return (mode & TYPE_BITS) == DIRECTORY;
    }

    public boolean isRegular() {
        return (mode & TYPE_BITS) == REGULAR;
    }

    boolean isFifo() {
        return (mode & TYPE_BITS) == FIFO;
    }

    boolean isSameFile(FileStatus other) {
        return inode == other.inode && device == other.device;
    }

    FileStatus withSize(long newSize) {
        return new FileStatus(
                mode, inode, device, specialDevice, links, owner, group, newSize, accessed, modified, changed, created);
    }
}
