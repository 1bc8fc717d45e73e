package dev.belljar.vm.natives.io;

import dev.belljar.vm.gate.descriptor.Errno;
import dev.belljar.vm.gate.files.HostAttributes;
import dev.belljar.vm.gate.files.Permissions;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@code java.io.File} does. Most of its methods answer a failure with false or 0. */
@NativesOf("java/io/UnixFileSystem")
final class FileNatives {
    private static final int EXISTS = 1;
    private static final int REGULAR = 2;
    private static final int DIRECTORY = 4;

    private static final int TOTAL_SPACE = 0;
    private static final int FREE_SPACE = 1;

    /** Multiplying an access bit by one of these gives the mode bits for the owner, or for all. */
    private static final int OWNER = 0100;

    private static final int EVERYONE = 0111;
    private static final int NAME_MAX = 255;

    private FileNatives() {}

    @Native
    static void initIDs() {}

    @Native
    static String canonicalize0(GuestThread thread, @Ref long self, String name) throws IOException {
        try (HostCall host = HostCall.begin(thread)) {
            return host.files().canonicalPath(host.locate(name)).toString();
        } catch (IOException failure) {
            throw new IOException(Errno.describe(failure));
        }
    }

    @Native
    static int getBooleanAttributes0(GuestThread thread, @Ref long self, @Ref long file) {
        BasicFileAttributes basics = basics(thread, file);
        return basics == null
                ? 0
                : EXISTS | (basics.isRegularFile() ? REGULAR : 0) | (basics.isDirectory() ? DIRECTORY : 0);
    }

    @Native
    static long getLastModifiedTime0(GuestThread thread, @Ref long self, @Ref long file) {
        BasicFileAttributes basics = basics(thread, file);
        return basics == null ? 0 : basics.lastModifiedTime().toMillis();
    }

    @Native
    static long getLength0(GuestThread thread, @Ref long self, @Ref long file) {
        BasicFileAttributes basics = basics(thread, file);
        return basics == null ? 0 : basics.size();
    }

    private static @Nullable BasicFileAttributes basics(GuestThread thread, @Ref long file) {
        String name = nameOf(thread, file);
        try (HostCall host = HostCall.begin(thread)) {
            return host.attributes().basics(host.locate(name));
        } catch (IOException _) {
            return null;
        }
    }

    @Native
    static boolean checkAccess0(GuestThread thread, @Ref long self, @Ref long file, int access) {
        String name = nameOf(thread, file);
        try (HostCall host = HostCall.begin(thread)) {
            host.attributes().checkAccess(host.locate(name), Permissions.accessModes(access));
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    @Native
    static boolean setPermission0(
            GuestThread thread, @Ref long self, @Ref long file, int access, boolean enable, boolean ownerOnly) {
        String name = nameOf(thread, file);
        int bits = access * (ownerOnly ? OWNER : EVERYONE);
        try (HostCall host = HostCall.begin(thread)) {
            Path path = host.locate(name);
            int mode = host.attributes().status(path, true).mode();
            host.attributes().setMode(path, enable ? mode | bits : mode & ~bits, true);
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    @Native
    static boolean setReadOnly0(GuestThread thread, @Ref long self, @Ref long file) {
        return setPermission0(thread, self, file, Permissions.WRITE_ACCESS, false, false);
    }

    @Native
    static boolean setLastModifiedTime0(GuestThread thread, @Ref long self, @Ref long file, long millis) {
        String name = nameOf(thread, file);
        try (HostCall host = HostCall.begin(thread)) {
            host.attributes().setTimes(host.locate(name), null, FileTime.fromMillis(millis), true);
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    @Native
    static boolean createFileExclusively0(GuestThread thread, @Ref long self, String name) throws IOException {
        try (HostCall host = HostCall.begin(thread)) {
            host.files()
                    .open(
                            host.locate(name),
                            Set.of(StandardOpenOption.WRITE, StandardOpenOption.CREATE_NEW),
                            Permissions.NEW_FILE)
                    .release();
            return true;
        } catch (FileAlreadyExistsException _) {
            return false;
        } catch (IOException failure) {
            throw new IOException(Errno.describe(failure));
        }
    }

    @Native
    static boolean createDirectory0(GuestThread thread, @Ref long self, @Ref long file) {
        String name = nameOf(thread, file);
        try (HostCall host = HostCall.begin(thread)) {
            host.files().createDirectory(host.locate(name), Permissions.NEW_DIRECTORY);
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    @Native
    static boolean delete0(GuestThread thread, @Ref long self, @Ref long file) {
        String name = nameOf(thread, file);
        try (HostCall host = HostCall.begin(thread)) {
            host.files().delete(host.locate(name));
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    @Native
    static boolean rename0(GuestThread thread, @Ref long self, @Ref long from, @Ref long to) {
        String oldName = nameOf(thread, from);
        String newName = nameOf(thread, to);
        try (HostCall host = HostCall.begin(thread)) {
            host.files().rename(host.locate(oldName), host.locate(newName));
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    @Native
    static @Ref long list0(GuestThread thread, @Ref long self, @Ref long file) {
        String name = nameOf(thread, file);
        List<String> entries;
        try (HostCall host = HostCall.begin(thread)) {
            entries = host.files().list(host.locate(name));
        } catch (IOException _) {
            return 0;
        }
        return GuestStrings.toGuestArray(thread, entries.toArray(new String[0]));
    }

    @Native
    static long getSpace0(GuestThread thread, @Ref long self, @Ref long file, int kind) {
        String name = nameOf(thread, file);
        try (HostCall host = HostCall.begin(thread)) {
            HostAttributes.Space space = host.attributes().space(host.locate(name));
            return kind == TOTAL_SPACE ? space.total() : kind == FREE_SPACE ? space.free() : space.usable();
        } catch (IOException _) {
            return 0;
        }
    }

    @Native
    static long getNameMax0(@Ref long self, @Ref long directory) {
        return NAME_MAX;
    }

    private static String nameOf(GuestThread thread, @Ref long file) {
        return GuestStrings.toHost(thread, Fields.getReference(thread, file, "path"));
    }
}
