package dev.belljar.vm.natives.linux;

import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;

/** The library reads a container's limits from the cgroup files itself. */
@NativesOf("jdk/internal/platform/CgroupMetrics")
final class ContainerNatives {
    private ContainerNatives() {}

    /** False in a sandbox, where the files are closed and the library must do without. */
    @Native
    static boolean isUseContainerSupport(GuestThread thread) {
        return thread.vm().gate().policy().isUnrestricted();
    }

    @Native
    static boolean isContainerized0(GuestThread thread) {
        return thread.vm().gate().machine().isContainer();
    }

    @Native
    static long getTotalMemorySize0(GuestThread thread) throws IOException {
        return thread.vm().gate().machine().memoryBytes("MemTotal");
    }

    @Native
    static long getTotalSwapSize0(GuestThread thread) throws IOException {
        return thread.vm().gate().machine().memoryBytes("SwapTotal");
    }
}
