package dev.belljar.vm.natives.io;

import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;

@NativesOf({"java/io/Console", "jdk/internal/io/JdkConsoleImpl"})
final class ConsoleNatives {
    private static final int INPUT_AND_OUTPUT = 3;

    private ConsoleNatives() {}

    @Native
    static int ttyStatus(GuestThread thread) {
        return thread.vm().gate().machine().hasTerminal() ? INPUT_AND_OUTPUT : 0;
    }

    @Native
    static boolean echo(GuestThread thread, boolean on) throws IOException {
        try (HostCall host = HostCall.begin(thread)) {
            return host.gate().machine().setEcho(on);
        }
    }
}
