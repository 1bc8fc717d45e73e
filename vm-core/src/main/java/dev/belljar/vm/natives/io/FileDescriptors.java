package dev.belljar.vm.natives.io;

import dev.belljar.vm.gate.descriptor.Descriptor;
import dev.belljar.vm.gate.descriptor.Errno;
import dev.belljar.vm.gate.files.OpenDirectory;
import dev.belljar.vm.gate.files.OpenFile;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;

/** Connects a guest's {@code java.io.FileDescriptor} objects with the gate's table. */
public final class FileDescriptors {
    public static final int CLOSED = -1;

    private FileDescriptors() {}

    public static int number(GuestThread thread, @Ref long descriptor) {
        return Fields.getInt(thread, descriptor, "fd");
    }

    public static void setNumber(GuestThread thread, @Ref long descriptor, int number) {
        Fields.setInt(thread, descriptor, "fd", number);
    }

    public static Descriptor get(GuestThread thread, @Ref long descriptor) throws IOException {
        return get(thread, descriptor, Descriptor.class);
    }

    public static <T extends Descriptor> T get(GuestThread thread, @Ref long descriptor, Class<T> kind)
            throws IOException {
        return thread.vm().gate().descriptors().get(number(thread, descriptor), kind);
    }

    /** Fails as a seek does if it is no file. */
    public static OpenFile asFile(Descriptor descriptor) throws IOException {
        if (descriptor instanceof OpenFile file) {
            return file;
        }
        throw (descriptor instanceof OpenDirectory ? Errno.EISDIR : Errno.ESPIPE).exception();
    }

    public static void close(GuestThread thread, int number) throws IOException {
        if (number != CLOSED) {
            try (HostCall host = HostCall.begin(thread)) {
                host.descriptors().close(number);
            }
        }
    }
}
