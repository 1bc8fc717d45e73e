package dev.belljar.vm.natives.misc;

import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.Frames;
import dev.belljar.vm.threads.GuestThread;
import java.util.HashSet;
import java.util.Set;

@NativesOf("jdk/internal/misc/ScopedMemoryAccess")
final class ScopedMemoryNatives {
    private static final long RETRY_NANOS = 100_000;

    private ScopedMemoryNatives() {}

    @Native
    static void registerNatives() {}

    /** The session is already marked closed, so a thread that is once seen outside every access cannot reach its memory again. */
    @Native
    static void closeScope0(GuestThread thread, @Ref long self, @Ref long session, @Ref long error) {
        Vm vm = thread.vm();
        Set<GuestThread> inside = new HashSet<>(vm.threads().all());
        inside.remove(thread);
        while (true) {
            vm.safepoints().stopTheWorld(thread);
            try {
                inside.removeIf(other -> vm.threads().byEnv(other.env()) != other || !isAccessing(other));
            } finally {
                vm.safepoints().resume();
            }
            if (inside.isEmpty()) {
                return;
            }
            thread.block(RETRY_NANOS);
        }
    }

    private static boolean isAccessing(GuestThread thread) {
        for (Frames frames = new Frames(thread); frames.next(); ) {
            if (frames.method().hasVmAnnotation("Ljdk/internal/misc/ScopedMemoryAccess$Scoped;")) {
                return true;
            }
        }
        return false;
    }
}
