package dev.belljar.vm.gate.files;

import java.nio.file.AccessMode;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Permission bits as the host's file API wants them. */
public final class Permissions {
    /** What a file is created with unless the guest says otherwise; the process's mask narrows it. */
    public static final int NEW_FILE = 0666;

    public static final int NEW_DIRECTORY = 0777;

    /** The bit that asks for write access, as in {@code access(2)}. */
    public static final int WRITE_ACCESS = 2;

    private static final int READ_ACCESS = 4;
    private static final int OWNER_READ = 0400;

    private Permissions() {}

    /** The uses that the bits of {@code access(2)} ask about. */
    public static AccessMode[] accessModes(int bits) {
        List<AccessMode> modes = new ArrayList<>();
        for (AccessMode mode : AccessMode.values()) {
            if ((bits & READ_ACCESS >> mode.ordinal()) != 0) {
                modes.add(mode);
            }
        }
        return modes.toArray(new AccessMode[0]);
    }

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
