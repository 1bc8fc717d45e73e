package dev.belljar.vm.natives.linux;

import dev.belljar.vm.gate.descriptor.Descriptor;
import dev.belljar.vm.gate.files.FileStatus;
import dev.belljar.vm.gate.files.OpenFile;
import dev.belljar.vm.gate.files.OpenNode;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.FileDescriptors;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.natives.io.NumberArrays;
import dev.belljar.vm.natives.io.RawBuffers;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.util.concurrent.locks.LockSupport;

/** What only a file's channel does: positions, sizes, locks and transfers. */
@NativesOf({"sun/nio/ch/UnixFileDispatcherImpl", "sun/nio/ch/FileDispatcherImpl", "sun/nio/ch/FileKey"})
final class FileChannelNatives {
    private static final int NO_LOCK = -1;
    private static final int LOCKED = 0;
    private static final int LOCK_INTERRUPTED = 2;
    private static final long LOCK_RETRY_NANOS = 10_000_000;

    /** Makes the library copy by other means, this once. */
    private static final int UNSUPPORTED_CASE = -6;

    private FileChannelNatives() {}

    @Native
    static void init0() {}

    @Native
    static int pread0(GuestThread thread, @Ref long descriptor, long address, int length, long position)
            throws IOException {
        OpenFile file = fileOf(thread, descriptor);
        try (HostCall _ = HostCall.begin(thread)) {
            return file.read(RawBuffers.view(address, length), position);
        }
    }

    @Native
    static int pwrite0(GuestThread thread, @Ref long descriptor, long address, int length, long position)
            throws IOException {
        OpenFile file = fileOf(thread, descriptor);
        try (HostCall _ = HostCall.begin(thread)) {
            return file.write(RawBuffers.view(address, length), position);
        }
    }

    @Native
    static int force0(GuestThread thread, @Ref long descriptor, boolean withMetadata) throws IOException {
        OpenNode node = FileDescriptors.get(thread, descriptor, OpenNode.class);
        try (HostCall _ = HostCall.begin(thread)) {
            node.force(withMetadata);
            return 0;
        }
    }

    /** A negative position asks for the current one. */
    @Native
    static long seek0(GuestThread thread, @Ref long descriptor, long position) throws IOException {
        OpenFile file = fileOf(thread, descriptor);
        try (HostCall _ = HostCall.begin(thread)) {
            if (position < 0) {
                return file.position();
            }
            file.seek(position);
            return position;
        }
    }

    @Native
    static int truncate0(GuestThread thread, @Ref long descriptor, long size) throws IOException {
        OpenFile file = fileOf(thread, descriptor);
        try (HostCall _ = HostCall.begin(thread)) {
            file.resize(size);
            return 0;
        }
    }

    @Native
    static long size0(GuestThread thread, @Ref long descriptor) throws IOException {
        Descriptor open = FileDescriptors.get(thread, descriptor);
        try (HostCall _ = HostCall.begin(thread)) {
            return open instanceof OpenNode node ? node.size() : 0;
        }
    }

    @Native
    static int available0(GuestThread thread, @Ref long descriptor) throws IOException {
        Descriptor source = FileDescriptors.get(thread, descriptor);
        try (HostCall _ = HostCall.begin(thread)) {
            return source.available();
        }
    }

    @Native
    static boolean isOther0(GuestThread thread, @Ref long descriptor) throws IOException {
        return !(FileDescriptors.get(thread, descriptor) instanceof OpenNode node
                && (node.statusWhenOpened().isRegular()
                        || node.statusWhenOpened().isDirectory()));
    }

    /** Nothing could wake a wait for the host's lock, so the library is told to try again after a pause. */
    @Native
    static int lock0(
            GuestThread thread, @Ref long descriptor, boolean blocking, long position, long size, boolean shared)
            throws IOException {
        OpenFile file = fileOf(thread, descriptor);
        try (HostCall _ = HostCall.begin(thread)) {
            if (file.tryLock(position, size, shared)) {
                return LOCKED;
            }
            if (!blocking) {
                return NO_LOCK;
            }
            LockSupport.parkNanos(LOCK_RETRY_NANOS);
            return LOCK_INTERRUPTED;
        }
    }

    @Native
    static void release0(GuestThread thread, @Ref long descriptor, long position, long size) throws IOException {
        OpenFile file = fileOf(thread, descriptor);
        try (HostCall _ = HostCall.begin(thread)) {
            file.unlock(position, size);
        }
    }

    /** Returns the block size, to which the library then holds transfers. The system's cache stays in use. */
    @Native
    static int setDirect0(GuestThread thread, @Ref long descriptor) throws IOException {
        OpenFile file = fileOf(thread, descriptor);
        try (HostCall host = HostCall.begin(thread)) {
            return (int) host.attributes().space(file.path()).blockSize();
        }
    }

    @Native
    static long transferTo0(
            GuestThread thread, @Ref long source, long position, long count, @Ref long target, boolean append)
            throws IOException {
        if (FileDescriptors.get(thread, source) instanceof OpenFile from
                && FileDescriptors.get(thread, target) instanceof OpenFile to
                && to.statusWhenOpened().isRegular()) {
            try (HostCall _ = HostCall.begin(thread)) {
                return from.transferTo(position, count, to);
            }
        }
        return UNSUPPORTED_CASE;
    }

    @Native
    static long transferFrom0(@Ref long source, @Ref long target, long position, long count, boolean append) {
        return UNSUPPORTED_CASE;
    }

    @Native("init")
    static void identify(GuestThread thread, @Ref long descriptor, @Ref long deviceAndInode) throws IOException {
        FileStatus status =
                FileDescriptors.get(thread, descriptor, OpenNode.class).statusWhenOpened();
        NumberArrays.setLongs(thread, deviceAndInode, status.device(), status.inode());
    }

    private static OpenFile fileOf(GuestThread thread, @Ref long descriptor) throws IOException {
        return FileDescriptors.asFile(FileDescriptors.get(thread, descriptor));
    }
}
