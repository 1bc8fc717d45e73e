package dev.belljar.vm.natives.management;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.LogTopic;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.List;
import java.util.concurrent.TimeUnit;

@NativesOf({"sun/management/VMManagementImpl", "sun/management/ClassLoadingImpl"})
final class VmManagementNatives {
    /** The optional features that are supported. The library takes the others to be absent. */
    private static final List<String> FEATURES = List.of(
            "compTimeMonitoringSupport",
            "currentThreadCpuTimeSupport",
            "otherThreadCpuTimeSupport",
            "objectMonitorUsageSupport",
            "synchronizerUsageSupport",
            "threadAllocatedMemorySupport");

    private VmManagementNatives() {}

    /** The version of the interface between the beans and a VM. */
    @Native
    static String getVersion0() {
        return "4.0";
    }

    @Native
    static void initOptionalSupportFields(GuestThread thread) {
        GuestClass management = thread.vm().bootClass(thread, "sun/management/VMManagementImpl");
        for (String feature : FEATURES) {
            Fields.setStatic(thread, management, feature, 1);
        }
    }

    @Native
    static boolean isThreadContentionMonitoringEnabled(@Ref long self) {
        return false;
    }

    @Native
    static int getProcessId(GuestThread thread, @Ref long self) {
        return (int) thread.vm().gate().processes().ownId();
    }

    @Native
    static int getAvailableProcessors(@Ref long self) {
        return Runtime.getRuntime().availableProcessors();
    }

    @Native
    static boolean isThreadCpuTimeEnabled(GuestThread thread, @Ref long self) {
        return thread.vm().threads().accounts().measuresCpuTime;
    }

    @Native
    static boolean isThreadAllocatedMemoryEnabled(GuestThread thread, @Ref long self) {
        return thread.vm().threads().accounts().measuresAllocation;
    }

    @Native
    static long getTotalClassCount(GuestThread thread, @Ref long self) {
        return thread.vm().classes().loadedCount();
    }

    @Native
    static long getUnloadedClassCount(GuestThread thread, @Ref long self) {
        return thread.vm().classes().unloadedCount();
    }

    @Native
    static boolean getVerboseClass(GuestThread thread, @Ref long self) {
        return thread.vm().logs(LogTopic.CLASS_LOAD);
    }

    @Native
    static boolean getVerboseGC(GuestThread thread, @Ref long self) {
        return thread.vm().logs(LogTopic.GC);
    }

    @Native
    static @Ref long getVmArguments0(GuestThread thread, @Ref long self) {
        return GuestStrings.toGuestArray(
                thread, thread.vm().options().inputArguments().toArray(new String[0]));
    }

    @Native
    static long getStartupTime(GuestThread thread, @Ref long self) {
        return System.currentTimeMillis() - getUptime0(thread, self);
    }

    @Native
    static long getUptime0(GuestThread thread, @Ref long self) {
        return TimeUnit.NANOSECONDS.toMillis(thread.vm().uptimeNanos());
    }

    @Native
    static long getTotalCompileTime(GuestThread thread, @Ref long self) {
        return TimeUnit.NANOSECONDS.toMillis(thread.vm().statistics().compileNanos());
    }

    @Native
    static long getTotalThreadCount(GuestThread thread, @Ref long self) {
        return thread.vm().threads().accounts().total();
    }

    @Native
    static int getLiveThreadCount(GuestThread thread, @Ref long self) {
        return thread.vm().threads().accounts().live();
    }

    @Native
    static int getPeakThreadCount(GuestThread thread, @Ref long self) {
        return thread.vm().threads().accounts().peak();
    }

    @Native
    static int getDaemonThreadCount(GuestThread thread, @Ref long self) {
        long threads = ThreadBeanNatives.getThreads(thread);
        int daemons = 0;
        for (int i = 0; i < GuestArrays.length(threads); i++) {
            daemons +=
                    Fields.getInt(thread, Fields.get(thread, GuestArrays.getReference(threads, i), "holder"), "daemon");
        }
        return daemons;
    }

    @Native
    static void setVerboseClass(GuestThread thread, boolean on) {
        requireLogging(thread, LogTopic.CLASS_LOAD, on);
    }

    static void requireLogging(GuestThread thread, LogTopic topic, boolean on) {
        if (thread.vm().logs(topic) != on) {
            throw Throwables.create(
                    thread,
                    "java/lang/UnsupportedOperationException",
                    "Belljar's log is chosen at start-up, with -Xlog");
        }
    }
}
