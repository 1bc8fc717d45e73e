package dev.belljar.vm.natives.linux;

import dev.belljar.vm.gate.descriptor.Errno;
import dev.belljar.vm.gate.files.FileStatus;
import dev.belljar.vm.gate.files.HostAttributes;
import dev.belljar.vm.gate.files.OpenNode;
import dev.belljar.vm.gate.files.Permissions;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.nio.file.attribute.FileTime;
import java.time.Instant;

/** The system calls that tell about a file. */
@NativesOf(UnixCalls.DISPATCHER)
final class FileStatusNatives {
    private FileStatusNatives() {}

    /** Returns an error number, as missing files are too common for exceptions. */
    @Native
    static int stat0(GuestThread thread, long name, @Ref long attributes) {
        FileStatus status;
        try (HostCall host = HostCall.begin(thread)) {
            status = host.attributes().status(host.locate(name), true);
        } catch (IOException failure) {
            return Errno.of(failure).number();
        }
        store(thread, status, attributes);
        return 0;
    }

    @Native
    static void lstat0(GuestThread thread, long name, @Ref long attributes) {
        fstatat0(thread, UnixCalls.AT_FDCWD, name, UnixCalls.AT_SYMLINK_NOFOLLOW, attributes);
    }

    @Native
    static void fstatat0(GuestThread thread, int directory, long name, int flags, @Ref long attributes) {
        FileStatus result;
        try (HostCall host = HostCall.begin(thread)) {
            result = host.attributes().status(UnixCalls.locate(host, directory, name), UnixCalls.followsLinks(flags));
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
        store(thread, result, attributes);
    }

    @Native
    static void fstat0(GuestThread thread, int number, @Ref long attributes) {
        FileStatus result;
        try (HostCall host = HostCall.begin(thread)) {
            result = host.descriptors().get(number, OpenNode.class).status();
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
        store(thread, result, attributes);
    }

    @Native
    static void statvfs0(GuestThread thread, long name, @Ref long attributes) {
        HostAttributes.Space result;
        try (HostCall host = HostCall.begin(thread)) {
            result = host.attributes().space(host.locate(name));
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
        Fields.setLong(thread, attributes, "f_frsize", result.blockSize());
        Fields.setLong(thread, attributes, "f_blocks", result.total() / result.blockSize());
        Fields.setLong(thread, attributes, "f_bfree", result.free() / result.blockSize());
        Fields.setLong(thread, attributes, "f_bavail", result.usable() / result.blockSize());
    }

    /** Returns an error number. */
    @Native
    static int access0(GuestThread thread, long name, int access) {
        try (HostCall host = HostCall.begin(thread)) {
            host.attributes().checkAccess(host.locate(name), Permissions.accessModes(access));
            return 0;
        } catch (IOException failure) {
            return Errno.of(failure).number();
        }
    }

    private static void store(GuestThread thread, FileStatus status, @Ref long attributes) {
        Fields.setInt(thread, attributes, "st_mode", status.mode());
        Fields.setLong(thread, attributes, "st_ino", status.inode());
        Fields.setLong(thread, attributes, "st_dev", status.device());
        Fields.setLong(thread, attributes, "st_rdev", status.specialDevice());
        Fields.setInt(thread, attributes, "st_nlink", status.links());
        Fields.setInt(thread, attributes, "st_uid", status.owner());
        Fields.setInt(thread, attributes, "st_gid", status.group());
        Fields.setLong(thread, attributes, "st_size", status.size());
        storeTime(thread, status.accessed(), attributes, "st_atime_sec", "st_atime_nsec");
        storeTime(thread, status.modified(), attributes, "st_mtime_sec", "st_mtime_nsec");
        storeTime(thread, status.changed(), attributes, "st_ctime_sec", "st_ctime_nsec");
        storeTime(thread, status.created(), attributes, "st_birthtime_sec", "st_birthtime_nsec");
        Fields.setBoolean(thread, attributes, "birthtime_available", true);
    }

    private static void storeTime(
            GuestThread thread, FileTime time, @Ref long attributes, String secondsField, String nanosField) {
        Instant instant = time.toInstant();
        Fields.setLong(thread, attributes, secondsField, instant.getEpochSecond());
        Fields.setLong(thread, attributes, nanosField, instant.getNano());
    }
}
