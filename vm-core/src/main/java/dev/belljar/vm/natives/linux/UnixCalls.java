package dev.belljar.vm.natives.linux;

import dev.belljar.vm.gate.descriptor.Errno;
import dev.belljar.vm.gate.files.OpenDirectory;
import dev.belljar.vm.gate.files.OpenNode;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.natives.io.RawBuffers;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.io.IOException;
import java.nio.file.Path;

/** What the natives of {@code sun.nio.fs} share. */
final class UnixCalls {
    static final String DISPATCHER = "sun/nio/fs/UnixNativeDispatcher";
    static final String LINUX_DISPATCHER = "sun/nio/fs/LinuxNativeDispatcher";

    private static final String EXCEPTION = "sun/nio/fs/UnixException";
    static final int AT_FDCWD = -100;
    static final int AT_SYMLINK_NOFOLLOW = 0x100;

    private UnixCalls() {}

    /** Locates a name relative to an open directory. */
    static Path locate(HostCall host, int directory, long nameAddress) throws IOException {
        if (directory == AT_FDCWD) {
            return host.locate(nameAddress);
        }
        return host.gate()
                .names()
                .locate(host.descriptors().get(directory, OpenDirectory.class).path(), RawBuffers.cString(nameAddress));
    }

    static Path pathOf(HostCall host, int number) throws IOException {
        return host.descriptors().get(number, OpenNode.class).path();
    }

    static boolean followsLinks(int flags) {
        return (flags & AT_SYMLINK_NOFOLLOW) == 0;
    }

    /** The guest's UnixException for a failure, with a number if there is one and otherwise with its text. */
    static RuntimeException failure(GuestThread thread, IOException failure) {
        Errno errno = Errno.of(failure);
        return errno == Errno.EIO
                ? Throwables.create(thread, EXCEPTION, Errno.describe(failure))
                : Throwables.raise(thread, Calls.construct(thread, EXCEPTION, "(I)V", errno.number()));
    }
}
