package dev.belljar.vm.natives.linux;

import dev.belljar.vm.gate.files.OpenFile;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.FileDescriptors;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Objects;

@NativesOf({"sun/nio/ch/UnixFileDispatcherImpl", "java/nio/MappedMemoryUtils"})
final class MappingNatives {
    /** In the order of the library's numbers for them. */
    private static final List<FileChannel.MapMode> MODES =
            List.of(FileChannel.MapMode.READ_ONLY, FileChannel.MapMode.READ_WRITE, FileChannel.MapMode.PRIVATE);

    private MappingNatives() {}

    @Native
    static void registerNatives() {}

    @Native
    static long allocationGranularity0() {
        return Memory.UNSAFE.pageSize();
    }

    @Native
    static long map0(GuestThread thread, @Ref long descriptor, int mode, long position, long size, boolean synchronous)
            throws IOException {
        if (synchronous) {
            throw new IOException("map with mode MAP_SYNC unsupported");
        }
        OpenFile file = FileDescriptors.asFile(FileDescriptors.get(thread, descriptor));
        long address;
        try (HostCall host = HostCall.begin(thread)) {
            address = host.gate().mappings().map(file, MODES.get(mode), position, size);
        }
        if (address == 0) {
            // On this error the library collects, which unmaps the buffers that are out of use, and tries once more.
            throw Throwables.create(thread, "java/lang/OutOfMemoryError", "Map failed: too many or too large mappings");
        }
        return address;
    }

    @Native
    static int unmap0(GuestThread thread, long address, long size) throws IOException {
        try (HostCall host = HostCall.begin(thread)) {
            host.gate().mappings().unmap(address);
            return 0;
        }
    }

    @Native
    static boolean isLoaded0(GuestThread thread, long address, long size, long pages) throws IOException {
        try (HostCall host = HostCall.begin(thread)) {
            return host.gate().mappings().slice(address, size).isLoaded();
        }
    }

    @Native
    static void load0(GuestThread thread, long address, long size) throws IOException {
        try (HostCall host = HostCall.begin(thread)) {
            host.gate().mappings().slice(address, size).load();
        }
    }

    @Native
    static void unload0(GuestThread thread, long address, long size) throws IOException {
        try (HostCall host = HostCall.begin(thread)) {
            host.gate().mappings().slice(address, size).unload();
        }
    }

    @Native
    static void force0(GuestThread thread, @Ref long descriptor, long address, long size) throws IOException {
        try (HostCall host = HostCall.begin(thread)) {
            host.gate().mappings().slice(address, size).force();
        } catch (UncheckedIOException failure) {
            throw Objects.requireNonNull(failure.getCause());
        }
    }
}
