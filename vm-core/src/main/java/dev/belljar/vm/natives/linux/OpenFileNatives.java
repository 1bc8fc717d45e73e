package dev.belljar.vm.natives.linux;

import dev.belljar.vm.gate.descriptor.Descriptor;
import dev.belljar.vm.gate.descriptor.Errno;
import dev.belljar.vm.gate.files.FileNames;
import dev.belljar.vm.gate.files.OpenDirectory;
import dev.belljar.vm.gate.files.OpenFile;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.natives.io.RawBuffers;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The system calls that open, copy, list and close. A directory stream is known by its descriptor's number. */
@NativesOf({UnixCalls.DISPATCHER, UnixCalls.LINUX_DISPATCHER, "sun/nio/fs/UnixFileSystem"})
final class OpenFileNatives {
    private static final int O_WRONLY = 01;
    private static final int O_RDWR = 02;
    private static final Map<OpenOption, Integer> OPEN_FLAGS = Map.of(
            StandardOpenOption.CREATE,
            0100,
            StandardOpenOption.CREATE_NEW,
            0300,
            StandardOpenOption.TRUNCATE_EXISTING,
            01000,
            StandardOpenOption.APPEND,
            02000,
            StandardOpenOption.DSYNC,
            010000,
            StandardOpenOption.SYNC,
            04010000,
            LinkOption.NOFOLLOW_LINKS,
            0400000);
    private static final int COPY_STEP_BYTES = 1 << 20;

    private OpenFileNatives() {}

    @Native
    static int open0(GuestThread thread, long name, int flags, int mode) {
        return openat0(thread, UnixCalls.AT_FDCWD, name, flags, mode);
    }

    @Native
    static int openat0(GuestThread thread, int directory, long name, int flags, int mode) {
        try (HostCall host = HostCall.begin(thread)) {
            return host.descriptors()
                    .add(host.files().open(UnixCalls.locate(host, directory, name), options(flags), mode));
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    private static Set<OpenOption> options(int flags) {
        Set<OpenOption> options = new HashSet<>();
        if ((flags & O_WRONLY) == 0) {
            options.add(StandardOpenOption.READ);
        }
        if ((flags & (O_WRONLY | O_RDWR)) != 0) {
            options.add(StandardOpenOption.WRITE);
        }
        for (Map.Entry<OpenOption, Integer> flag : OPEN_FLAGS.entrySet()) {
            if ((flags & flag.getValue()) == flag.getValue()) {
                options.add(flag.getKey());
            }
        }
        return options;
    }

    @Native
    static int dup(GuestThread thread, int number) {
        try (HostCall host = HostCall.begin(thread)) {
            return host.descriptors().duplicate(number);
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static void close0(GuestThread thread, int number) {
        try (HostCall host = HostCall.begin(thread)) {
            host.descriptors().close(number);
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static int read0(GuestThread thread, int number, long address, int length) {
        try (HostCall host = HostCall.begin(thread)) {
            return counted(host.descriptors().get(number).read(RawBuffers.view(address, length)));
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static int write0(GuestThread thread, int number, long address, int length) {
        try (HostCall host = HostCall.begin(thread)) {
            return counted(host.descriptors().get(number).write(RawBuffers.view(address, length)));
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    private static int counted(int result) throws IOException {
        if (result < Descriptor.END) {
            throw Errno.EAGAIN.exception();
        }
        return Math.max(result, 0);
    }

    /** Advice may be ignored. */
    @Native("posix_fadvise")
    static int advise(int number, long offset, long length, int advice) {
        return 0;
    }

    /** Copies a whole file, unless another thread sets the flag at the given address. */
    @Native
    static int directCopy0(GuestThread thread, int target, int source, long cancelFlag) {
        try (HostCall host = HostCall.begin(thread)) {
            OpenFile from = host.descriptors().get(source, OpenFile.class);
            OpenFile to = host.descriptors().get(target, OpenFile.class);
            long position = 0;
            long count;
            do {
                checkCancelled(cancelFlag);
                count = from.transferTo(position, COPY_STEP_BYTES, to);
                position += count;
            } while (count > 0);
            return 0;
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    /** Serves files that report no size, such as those under /proc. */
    @Native
    static void bufferedCopy0(GuestThread thread, int target, int source, long address, int size, long cancelFlag) {
        try (HostCall host = HostCall.begin(thread)) {
            ByteBuffer buffer = RawBuffers.view(address, size);
            while (host.descriptors().get(source).read(buffer.clear()) != Descriptor.END) {
                checkCancelled(cancelFlag);
                host.descriptors().get(target).writeFully(buffer.flip());
            }
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    private static void checkCancelled(long flagAddress) throws IOException {
        if (flagAddress != 0 && Memory.UNSAFE.getIntVolatile(null, flagAddress) != 0) {
            throw Errno.ECANCELED.exception();
        }
    }

    @Native
    static long opendir0(GuestThread thread, long name) {
        int number = open0(thread, name, 0, 0);
        try {
            return fdopendir(thread, number);
        } catch (GuestException e) {
            close0(thread, number);
            throw e;
        }
    }

    @Native
    static long fdopendir(GuestThread thread, int number) {
        try (HostCall host = HostCall.begin(thread)) {
            if (!(host.descriptors().get(number) instanceof OpenDirectory directory)) {
                throw Errno.ENOTDIR.exception();
            }
            directory.startListing();
            return number;
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static @Ref long readdir0(GuestThread thread, long stream) {
        Path result;
        try (HostCall host = HostCall.begin(thread)) {
            result = host.descriptors().get((int) stream, OpenDirectory.class).nextName();
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
        return result == null ? 0 : GuestArrays.newBytes(thread, FileNames.bytesOf(result));
    }

    @Native({"closedir", "endmntent"})
    static void closeStream(GuestThread thread, long stream) {
        close0(thread, (int) stream);
    }
}
