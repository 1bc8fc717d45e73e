package dev.belljar.vm.natives.linux;

import dev.belljar.vm.gate.NativeText;
import dev.belljar.vm.gate.descriptor.Errno;
import dev.belljar.vm.gate.files.FileNames;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.natives.io.RawBuffers;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.nio.file.Path;

/** The system calls that create, remove and resolve names. */
@NativesOf(UnixCalls.DISPATCHER)
final class FileTreeNatives {
    private static final int SUPPORTS_OPENAT = 1 << 1;
    private static final int SUPPORTS_XATTR = 1 << 3;
    private static final int SUPPORTS_BIRTHTIME = 1 << 16;
    private static final int AT_REMOVEDIR = 0x200;

    private FileTreeNatives() {}

    @Native
    static int init() {
        return SUPPORTS_OPENAT | SUPPORTS_XATTR | SUPPORTS_BIRTHTIME;
    }

    @Native
    static @Ref long getcwd(GuestThread thread) {
        return GuestArrays.newBytes(thread, FileNames.bytesOf(thread.vm().gate().workingDirectory()));
    }

    @Native
    static @Ref long strerror(GuestThread thread, int errno) {
        return GuestArrays.newBytes(thread, NativeText.encode(Errno.textOf(errno)));
    }

    @Native
    static void mkdir0(GuestThread thread, long name, int mode) {
        try (HostCall host = HostCall.begin(thread)) {
            host.files().createDirectory(host.locate(name), mode);
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    /** The host has no API that makes a device or a named pipe. */
    @Native
    static void mknod0(GuestThread thread, long name, int mode, long device) {
        throw UnixCalls.failure(thread, Errno.ENOTSUP.exception());
    }

    @Native
    static void link0(GuestThread thread, long existing, long name) {
        try (HostCall host = HostCall.begin(thread)) {
            host.files().createHardLink(host.locate(name), host.locate(existing));
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static void symlink0(GuestThread thread, long target, long name) {
        try (HostCall host = HostCall.begin(thread)) {
            host.files().createSymbolicLink(host.locate(name), RawBuffers.cString(target));
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static void unlink0(GuestThread thread, long name) {
        unlinkat0(thread, UnixCalls.AT_FDCWD, name, 0);
    }

    @Native
    static void rmdir0(GuestThread thread, long name) {
        unlinkat0(thread, UnixCalls.AT_FDCWD, name, AT_REMOVEDIR);
    }

    @Native
    static void unlinkat0(GuestThread thread, int directory, long name, int flags) {
        try (HostCall host = HostCall.begin(thread)) {
            host.files().delete(UnixCalls.locate(host, directory, name), flags == AT_REMOVEDIR);
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static void rename0(GuestThread thread, long from, long to) {
        renameat0(thread, UnixCalls.AT_FDCWD, from, UnixCalls.AT_FDCWD, to);
    }

    @Native
    static void renameat0(GuestThread thread, int fromDirectory, long from, int toDirectory, long to) {
        try (HostCall host = HostCall.begin(thread)) {
            host.files().rename(UnixCalls.locate(host, fromDirectory, from), UnixCalls.locate(host, toDirectory, to));
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static @Ref long readlink0(GuestThread thread, long name) {
        Path result;
        try (HostCall host = HostCall.begin(thread)) {
            result = host.files().readLink(host.locate(name));
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
        return GuestArrays.newBytes(thread, FileNames.bytesOf(result));
    }

    @Native
    static @Ref long realpath0(GuestThread thread, long name) {
        Path result;
        try (HostCall host = HostCall.begin(thread)) {
            result = host.files().realPath(host.locate(name));
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
        return GuestArrays.newBytes(thread, FileNames.bytesOf(result));
    }
}
