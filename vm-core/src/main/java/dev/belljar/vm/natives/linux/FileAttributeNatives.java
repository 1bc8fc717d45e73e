package dev.belljar.vm.natives.linux;

import dev.belljar.vm.gate.NativeText;
import dev.belljar.vm.gate.descriptor.Errno;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.natives.io.RawBuffers;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.TimeUnit;

/** The system calls that change a file's owner, mode and times, and those for extended attributes. */
@NativesOf(UnixCalls.DISPATCHER)
final class FileAttributeNatives {
    /** The one namespace of extended attributes that the library uses. */
    private static final String USER_PREFIX = "user.";

    private FileAttributeNatives() {}

    @Native
    static void chown0(GuestThread thread, long name, int owner, int group) {
        try (HostCall host = HostCall.begin(thread)) {
            host.attributes().setOwners(host.locate(name), owner, group, true);
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static void lchown0(GuestThread thread, long name, int owner, int group) {
        try (HostCall host = HostCall.begin(thread)) {
            host.attributes().setOwners(host.locate(name), owner, group, false);
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static void fchown0(GuestThread thread, int number, int owner, int group) {
        try (HostCall host = HostCall.begin(thread)) {
            host.attributes().setOwners(UnixCalls.pathOf(host, number), owner, group, true);
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static void chmod0(GuestThread thread, long name, int mode) {
        fchmodat0(thread, UnixCalls.AT_FDCWD, name, mode, 0);
    }

    @Native
    static void fchmod0(GuestThread thread, int number, int mode) {
        try (HostCall host = HostCall.begin(thread)) {
            host.attributes().setMode(UnixCalls.pathOf(host, number), mode, true);
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static void fchmodat0(GuestThread thread, int directory, long name, int mode, int flags) {
        try (HostCall host = HostCall.begin(thread)) {
            host.attributes().setMode(UnixCalls.locate(host, directory, name), mode, UnixCalls.followsLinks(flags));
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static boolean fchmodatNoFollowSupported0() {
        return false;
    }

    @Native
    static void futimens0(GuestThread thread, int number, long accessed, long modified) {
        try (HostCall host = HostCall.begin(thread)) {
            host.attributes().setTimes(UnixCalls.pathOf(host, number), time(accessed), time(modified), true);
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static void utimensat0(GuestThread thread, int directory, long name, long accessed, long modified, int flags) {
        try (HostCall host = HostCall.begin(thread)) {
            host.attributes()
                    .setTimes(
                            UnixCalls.locate(host, directory, name),
                            time(accessed),
                            time(modified),
                            UnixCalls.followsLinks(flags));
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    private static FileTime time(long nanos) {
        return FileTime.from(nanos, TimeUnit.NANOSECONDS);
    }

    @Native
    static int fgetxattr0(GuestThread thread, int number, long name, long address, int room) {
        try (HostCall host = HostCall.begin(thread)) {
            return deliver(
                    host.attributes().extended(UnixCalls.pathOf(host, number), attributeName(name)), address, room);
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static void fsetxattr0(GuestThread thread, int number, long name, long address, int length) {
        try (HostCall host = HostCall.begin(thread)) {
            host.attributes()
                    .setExtended(UnixCalls.pathOf(host, number), attributeName(name), RawBuffers.view(address, length));
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static void fremovexattr0(GuestThread thread, int number, long name) {
        try (HostCall host = HostCall.begin(thread)) {
            host.attributes().setExtended(UnixCalls.pathOf(host, number), attributeName(name), null);
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static int flistxattr(GuestThread thread, int number, long address, int room) {
        try (HostCall host = HostCall.begin(thread)) {
            StringBuilder names = new StringBuilder();
            for (String name : host.attributes().extendedNames(UnixCalls.pathOf(host, number))) {
                names.append(USER_PREFIX).append(name).append('\0');
            }
            return deliver(NativeText.encode(names.toString()), address, room);
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    private static String attributeName(long address) throws IOException {
        String name = NativeText.decode(RawBuffers.cString(address));
        if (!name.startsWith(USER_PREFIX)) {
            throw Errno.ENOTSUP.exception();
        }
        return name.substring(USER_PREFIX.length());
    }

    /** No room asks for the size alone. */
    private static int deliver(byte[] value, long address, int room) throws IOException {
        if (room > 0) {
            if (value.length > room) {
                throw Errno.ERANGE.exception();
            }
            RawBuffers.view(address, room).put(value);
        }
        return value.length;
    }
}
