package dev.belljar.vm.natives.management;

import com.sun.management.OperatingSystemMXBean;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.lang.management.ManagementFactory;

/** The machine and the process, which the guest shares with the host. Descriptors are the guest's own. */
@NativesOf("com/sun/management/internal/OperatingSystemImpl")
final class OperatingSystemNatives {
    private OperatingSystemNatives() {}

    @Native
    static void initialize0() {}

    @Native
    static long getCommittedVirtualMemorySize0(@Ref long self) {
        return host().getCommittedVirtualMemorySize();
    }

    @Native
    static long getFreeMemorySize0(@Ref long self) {
        return host().getFreeMemorySize();
    }

    @Native
    static long getFreeSwapSpaceSize0(@Ref long self) {
        return host().getFreeSwapSpaceSize();
    }

    @Native
    static long getTotalMemorySize0(@Ref long self) {
        return host().getTotalMemorySize();
    }

    @Native
    static long getTotalSwapSpaceSize0(@Ref long self) {
        return host().getTotalSwapSpaceSize();
    }

    @Native
    static long getProcessCpuTime0(@Ref long self) {
        return host().getProcessCpuTime();
    }

    @Native
    static double getProcessCpuLoad0(@Ref long self) {
        return host().getProcessCpuLoad();
    }

    @Native
    static double getCpuLoad0(@Ref long self) {
        return host().getCpuLoad();
    }

    @Native
    static long getMaxFileDescriptorCount0(GuestThread thread, @Ref long self) {
        return thread.vm().gate().descriptors().limit();
    }

    @Native
    static long getOpenFileDescriptorCount0(GuestThread thread, @Ref long self) {
        return thread.vm().gate().descriptors().openCount();
    }

    /** Serves the library's arithmetic for containers, which the host's bean has done already. */
    @Native({"getHostConfiguredCpuCount0", "getHostOnlineCpuCount0"})
    static int processors(@Ref long self) {
        return Runtime.getRuntime().availableProcessors();
    }

    @Native
    static double getSingleCpuLoad0(@Ref long self, int processor) {
        return host().getCpuLoad();
    }

    private static OperatingSystemMXBean host() {
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    }
}
