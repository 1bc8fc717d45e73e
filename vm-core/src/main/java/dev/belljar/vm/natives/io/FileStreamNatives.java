package dev.belljar.vm.natives.io;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.belljar.vm.gate.descriptor.Descriptor;
import dev.belljar.vm.gate.descriptor.Errno;
import dev.belljar.vm.gate.files.OpenFile;
import dev.belljar.vm.gate.files.Permissions;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.OpenOption;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/** The three classes that keep a descriptor in a field named {@code fd}. Their natives differ in name or in shape. */
@NativesOf({"java/io/FileInputStream", "java/io/FileOutputStream", "java/io/RandomAccessFile"})
final class FileStreamNatives {
    // The mode bits of RandomAccessFile.
    private static final int READ_WRITE = 2;
    private static final int SYNCHRONOUS = 4;
    private static final int SYNCHRONOUS_DATA = 8;

    private FileStreamNatives() {}

    @Native
    static void initIDs() {}

    @Native("open0")
    static void openInput(GuestThread thread, @Ref long self, String name) throws IOException {
        open(thread, self, name, Set.of(READ));
    }

    @Native("open0")
    static void openOutput(GuestThread thread, @Ref long self, String name, boolean append) throws IOException {
        open(thread, self, name, Set.of(WRITE, CREATE, append ? APPEND : TRUNCATE_EXISTING));
    }

    @Native("open0")
    static void openRandomAccess(GuestThread thread, @Ref long self, String name, int mode) throws IOException {
        Set<OpenOption> options = new HashSet<>(Set.of(READ));
        if ((mode & READ_WRITE) != 0) {
            Collections.addAll(options, WRITE, CREATE);
        }
        if ((mode & (SYNCHRONOUS | SYNCHRONOUS_DATA)) != 0) {
            options.add((mode & SYNCHRONOUS) != 0 ? SYNC : DSYNC);
        }
        open(thread, self, name, options);
    }

    private static void open(GuestThread thread, @Ref long stream, String name, Set<OpenOption> options)
            throws FileNotFoundException {
        int number;
        try (HostCall host = HostCall.begin(thread)) {
            number = host.descriptors().add(host.files().openFile(host.locate(name), options, Permissions.NEW_FILE));
        } catch (IOException failure) {
            throw new FileNotFoundException(name + " (" + Errno.describe(failure) + ")");
        }
        @Ref long descriptor = Fields.getReference(thread, stream, "fd");
        FileDescriptors.setNumber(thread, descriptor, number);
        Fields.setBoolean(thread, descriptor, "append", options.contains(APPEND));
    }

    @Native
    static int read0(GuestThread thread, @Ref long self) throws IOException {
        ByteBuffer one = ByteBuffer.allocate(1);
        return read(thread, self, one) == Descriptor.END ? Descriptor.END : Byte.toUnsignedInt(one.get(0));
    }

    @Native({"readBytes", "readBytes0"})
    static int readBytes(GuestThread thread, @Ref long self, @Ref long bytes, int offset, int length)
            throws IOException {
        ByteBuffer target = RawBuffers.view(thread, bytes, offset, length);
        return length == 0 ? 0 : read(thread, self, target);
    }

    private static int read(GuestThread thread, @Ref long stream, ByteBuffer target) throws IOException {
        Descriptor source = descriptorOf(thread, stream);
        try (HostCall _ = HostCall.begin(thread)) {
            int count;
            do {
                count = source.read(target);
            } while (count == Descriptor.INTERRUPTED);
            if (count == Descriptor.WOULD_BLOCK) {
                throw Errno.EAGAIN.exception();
            }
            return count;
        }
    }

    @Native
    static void write(GuestThread thread, @Ref long self, int value, boolean append) throws IOException {
        write0(thread, self, value);
    }

    @Native
    static void write0(GuestThread thread, @Ref long self, int value) throws IOException {
        writeFully(thread, self, ByteBuffer.wrap(new byte[] {(byte) value}));
    }

    @Native
    static void writeBytes(GuestThread thread, @Ref long self, @Ref long bytes, int offset, int length, boolean append)
            throws IOException {
        writeBytes0(thread, self, bytes, offset, length);
    }

    @Native
    static void writeBytes0(GuestThread thread, @Ref long self, @Ref long bytes, int offset, int length)
            throws IOException {
        ByteBuffer source = RawBuffers.view(thread, bytes, offset, length);
        if (length > 0) {
            writeFully(thread, self, source);
        }
    }

    private static void writeFully(GuestThread thread, @Ref long stream, ByteBuffer source) throws IOException {
        Descriptor sink = descriptorOf(thread, stream);
        try (HostCall _ = HostCall.begin(thread)) {
            sink.writeFully(source);
        }
    }

    @Native
    static int available0(GuestThread thread, @Ref long self) throws IOException {
        Descriptor source = descriptorOf(thread, self);
        try (HostCall _ = HostCall.begin(thread)) {
            return source.available();
        }
    }

    @Native
    static boolean isRegularFile0(GuestThread thread, @Ref long self, @Ref long descriptor) {
        return thread.vm().gate().descriptors().find(FileDescriptors.number(thread, descriptor))
                        instanceof OpenFile file
                && file.statusWhenOpened().isRegular();
    }

    @Native
    static long length0(GuestThread thread, @Ref long self) throws IOException {
        OpenFile file = fileOf(thread, self);
        try (HostCall _ = HostCall.begin(thread)) {
            return file.size();
        }
    }

    @Native({"position0", "getFilePointer"})
    static long position(GuestThread thread, @Ref long self) throws IOException {
        OpenFile file = fileOf(thread, self);
        try (HostCall _ = HostCall.begin(thread)) {
            return file.position();
        }
    }

    @Native
    static void seek0(GuestThread thread, @Ref long self, long position) throws IOException {
        OpenFile file = fileOf(thread, self);
        try (HostCall _ = HostCall.begin(thread)) {
            file.seek(position);
        }
    }

    @Native
    static long skip0(GuestThread thread, @Ref long self, long count) throws IOException {
        seek0(thread, self, position(thread, self) + count);
        return count;
    }

    @Native
    static void setLength0(GuestThread thread, @Ref long self, long length) throws IOException {
        OpenFile file = fileOf(thread, self);
        try (HostCall _ = HostCall.begin(thread)) {
            file.resize(length);
        }
    }

    private static OpenFile fileOf(GuestThread thread, @Ref long stream) throws IOException {
        return FileDescriptors.asFile(descriptorOf(thread, stream));
    }

    private static Descriptor descriptorOf(GuestThread thread, @Ref long stream) throws IOException {
        int number = FileDescriptors.number(thread, Fields.getReference(thread, stream, "fd"));
        if (number == FileDescriptors.CLOSED) {
            throw new IOException("Stream Closed");
        }
        return thread.vm().gate().descriptors().get(number);
    }
}
