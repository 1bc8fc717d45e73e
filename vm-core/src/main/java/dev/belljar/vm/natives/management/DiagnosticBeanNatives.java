package dev.belljar.vm.natives.management;

import dev.belljar.vm.diagnostics.HeapDump;
import dev.belljar.vm.gate.HostGate;
import dev.belljar.vm.gate.files.OpenFile;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.StandardOpenOption;
import java.util.Set;

/** HotSpot's diagnostic bean. Belljar has none of HotSpot's flags and sends no notifications, but it can dump its heap. */
@NativesOf({
    "com/sun/management/internal/Flag",
    "com/sun/management/internal/HotSpotDiagnostic",
    "com/sun/management/internal/GarbageCollectorExtImpl"
})
final class DiagnosticBeanNatives {
    private static final int OWNER_ONLY = 0600;

    private DiagnosticBeanNatives() {}

    @Native({"initialize", "setNotificationEnabled"})
    static void nothingToDo() {}

    @Native
    static int getInternalFlagCount() {
        return 0;
    }

    @Native
    static int getFlags(@Ref long names, @Ref long flags, int count) {
        return 0;
    }

    /** Only live objects are ever dumped. */
    @Native
    static void dumpHeap0(GuestThread thread, @Ref long self, String name, boolean liveOnly) throws IOException {
        HostGate gate = thread.vm().gate();
        OpenFile file = gate.files()
                .openFile(
                        gate.names().locate(name),
                        Set.of(StandardOpenOption.WRITE, StandardOpenOption.CREATE_NEW),
                        OWNER_ONLY);
        try {
            HeapDump.write(thread, new OutputStream() {
                @Override
                public void write(int value) throws IOException {
                    write(new byte[] {(byte) value}, 0, 1);
                }

                @Override
                public void write(byte[] bytes, int offset, int length) throws IOException {
                    file.writeFully(ByteBuffer.wrap(bytes, offset, length));
                }
            });
        } finally {
            file.release();
        }
    }
}
