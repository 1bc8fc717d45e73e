package dev.belljar.vm.natives.io;

import dev.belljar.vm.gate.files.OpenNode;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.io.SyncFailedException;

@NativesOf({"java/io/FileDescriptor", "java/io/FileCleanable"})
final class FileDescriptorNatives {
    private static final int LAST_STANDARD_STREAM = 2;

    private FileDescriptorNatives() {}

    @Native
    static void initIDs() {}

    /** Only Windows has handles. */
    @Native
    static long getHandle(int number) {
        return -1;
    }

    /** Asked of the standard streams, which have no position here. */
    @Native
    static boolean getAppend(int number) {
        return false;
    }

    @Native
    static void sync0(GuestThread thread, @Ref long self) throws SyncFailedException {
        int number = FileDescriptors.number(thread, self);
        try (HostCall host = HostCall.begin(thread)) {
            host.descriptors().get(number, OpenNode.class).force(true);
        } catch (IOException _) {
            throw new SyncFailedException("sync failed");
        }
    }

    @Native
    static void close0(GuestThread thread, @Ref long self) throws IOException {
        int number = FileDescriptors.number(thread, self);
        FileDescriptors.setNumber(thread, self, FileDescriptors.CLOSED);
        // The numbers of the standard streams stay taken, so that no file is mistaken for one.
        if (number > LAST_STANDARD_STREAM) {
            FileDescriptors.close(thread, number);
        }
    }

    @Native
    static void cleanupClose0(GuestThread thread, int number, long handle) throws IOException {
        FileDescriptors.close(thread, number);
    }
}
