package dev.belljar.vm.natives.io;

import dev.belljar.vm.gate.HostGate;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.nio.ByteBuffer;

@NativesOf("jdk/internal/jimage/NativeImageBuffer")
final class RuntimeImageNatives {
    private RuntimeImageNatives() {}

    /** Null, which makes the library open the file itself, for any image but the running one. */
    @Native
    static @Ref long getNativeMap(GuestThread thread, String path) throws IOException {
        HostGate gate = thread.vm().gate();
        if (!path.equals(gate.machine().property("java.home") + "/lib/modules")) {
            return 0;
        }
        ByteBuffer image = gate.runtimeImage();
        return Calls.construct(
                thread, "java/nio/DirectByteBuffer", "(JJ)V", RawBuffers.addressOf(image), image.capacity());
    }
}
