package dev.belljar.vm.gate.files;

import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.Set;

/** Permission bits as the host's file API wants them. */
public final class Permissions {
    /** What a file is created with unless the guest says otherwise; the process's mask narrows it. */
    public static final int NEW_FILE = 0666;

    public static final int NEW_DIRECTORY = 0777;

    private static final int OWNER_READ = 0400;

    private Permissions() {}

    static boolean areKeptBy(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    static FileAttribute<?>[] atCreation(Path path, int bits, int usualBits) {
        return bits == usualBits || !areKeptBy(path)
                ? new FileAttribute<?>[0]
                : new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(fromBits(bits))};
    }

    static Set<PosixFilePermission> fromBits(int bits) {
        Set<PosixFilePermission> permissions = EnumSet.noneOf(PosixFilePermission.class);
        for (PosixFilePermission permission : PosixFilePermission.values()) {
            if ((bits & bitOf(permission)) != 0) {
                permissions.add(permission);
            }
        }
        return permissions;
    }

    static int toBits(Set<PosixFilePermission> permissions) {
        int bits = 0;
        for (PosixFilePermission permission : permissions) {
            bits |= bitOf(permission);
        }
        return bits;
    }

    // The constants are declared in the order of their bits, from the highest.
    private static int bitOf(PosixFilePermission permission) {
        return OWNER_READ >> permission.ordinal();
    }
}
