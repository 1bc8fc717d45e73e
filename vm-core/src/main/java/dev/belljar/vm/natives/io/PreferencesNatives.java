package dev.belljar.vm.natives.io;

import dev.belljar.vm.gate.descriptor.Errno;
import dev.belljar.vm.gate.files.OpenFile;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.nio.file.OpenOption;
import java.nio.file.StandardOpenOption;
import java.util.Set;

/** The lock files of {@code java.util.prefs}. Failures are error numbers. */
@NativesOf("java/util/prefs/FileSystemPreferences")
final class PreferencesNatives {
    private static final int NO_HANDLE = 0;

    private PreferencesNatives() {}

    @Native
    static @Ref long lockFile0(GuestThread thread, String name, int permissions, boolean shared) {
        int handle;
        try (HostCall host = HostCall.begin(thread)) {
            Set<OpenOption> options = shared
                    ? Set.of(StandardOpenOption.READ)
                    : Set.of(StandardOpenOption.WRITE, StandardOpenOption.CREATE);
            OpenFile file = host.files().openFile(host.locate(name), options, permissions);
            handle = host.descriptors().add(file);
            boolean locked = false;
            try {
                locked = file.tryLock(0, Long.MAX_VALUE, shared);
            } finally {
                if (!locked) {
                    host.descriptors().close(handle);
                }
            }
            if (!locked) {
                throw Errno.EAGAIN.exception();
            }
        } catch (IOException failure) {
            return NumberArrays.newInts(thread, NO_HANDLE, Errno.of(failure).number());
        }
        return NumberArrays.newInts(thread, handle, 0);
    }

    @Native
    static int unlockFile0(GuestThread thread, int handle) {
        try {
            FileDescriptors.close(thread, handle);
            return 0;
        } catch (IOException failure) {
            return Errno.of(failure).number();
        }
    }

    @Native
    static int chmod(GuestThread thread, String name, int permissions) {
        try (HostCall host = HostCall.begin(thread)) {
            host.attributes().setMode(host.locate(name), permissions, true);
            return 0;
        } catch (IOException failure) {
            return Errno.of(failure).number();
        }
    }
}
