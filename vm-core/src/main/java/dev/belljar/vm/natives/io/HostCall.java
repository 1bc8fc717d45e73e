package dev.belljar.vm.natives.io;

import dev.belljar.vm.gate.HostGate;
import dev.belljar.vm.gate.descriptor.DescriptorTable;
import dev.belljar.vm.gate.files.HostAttributes;
import dev.belljar.vm.gate.files.HostFiles;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A stay outside the VM, during which the collector does not wait for this thread. Until it is closed the thread may
 * use the data of primitive arrays that are its arguments, but must not allocate or touch a reference.
 */
public record HostCall(GuestThread thread) implements AutoCloseable {
    public static HostCall begin(GuestThread thread) {
        thread.enterBlocked();
        return new HostCall(thread);
    }

    public HostGate gate() {
        return thread.vm().gate();
    }

    public DescriptorTable descriptors() {
        return gate().descriptors();
    }

    public HostFiles files() {
        return gate().files();
    }

    public HostAttributes attributes() {
        return gate().attributes();
    }

    public Path locate(String name) throws IOException {
        return gate().names().locate(name);
    }

    /** Locates a name that is a C string. */
    public Path locate(long nameAddress) throws IOException {
        return gate().names().locate(RawBuffers.cString(nameAddress));
    }

    @Override
    public void close() {
        thread.leaveBlocked();
    }
}
