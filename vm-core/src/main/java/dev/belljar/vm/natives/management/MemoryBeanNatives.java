package dev.belljar.vm.natives.management;

import dev.belljar.gc.CollectionReport;
import dev.belljar.gc.Heap;
import dev.belljar.vm.heap.CollectionHistory;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.loading.ClassLoading;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.LogTopic;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import java.util.concurrent.TimeUnit;

/** There is one pool, the heap, and one manager, its collector. The pool has no thresholds. */
@NativesOf({
    "sun/management/MemoryImpl",
    "sun/management/MemoryPoolImpl",
    "sun/management/MemoryManagerImpl",
    "sun/management/GarbageCollectorImpl",
    "com/sun/management/internal/GcInfoBuilder"
})
final class MemoryBeanNatives {
    private static final String MEMORY = "sun/management/MemoryImpl";
    private static final String USAGE = "java/lang/management/MemoryUsage";
    private static final long UNDEFINED = -1;

    private MemoryBeanNatives() {}

    @Native("getMemoryPools0")
    static @Ref long createPools(GuestThread thread) {
        long pool = Calls.construct(
                thread,
                "sun/management/MemoryPoolImpl",
                "(Ljava/lang/String;ZJJ)V",
                GuestStrings.toGuest(thread, "Belljar Heap"),
                1,
                UNDEFINED,
                UNDEFINED);
        return GuestArrays.newInstances(thread, "java/lang/management/MemoryPoolMXBean", pool);
    }

    @Native("getMemoryManagers0")
    static @Ref long createManagers(GuestThread thread) {
        String extended = "com/sun/management/internal/GarbageCollectorExtImpl";
        ClassLoading loading = thread.vm().loading();
        String type = loading.loadOrNull(thread, loading.bootLoader(), extended) != null
                ? extended
                : "sun/management/GarbageCollectorImpl";
        long collector = Calls.construct(
                thread, type, "(Ljava/lang/String;)V", GuestStrings.toGuest(thread, "Belljar Mark-Sweep"));
        return GuestArrays.newInstances(thread, "java/lang/management/MemoryManagerMXBean", collector);
    }

    @Native("getMemoryPools0")
    static @Ref long poolsOfManager(GuestThread thread, @Ref long manager) {
        return Calls.invokeStatic(thread, MEMORY, "getMemoryPools", "()[Ljava/lang/management/MemoryPoolMXBean;");
    }

    @Native("getMemoryManagers0")
    static @Ref long managersOfPool(GuestThread thread, @Ref long pool) {
        return Calls.invokeStatic(thread, MEMORY, "getMemoryManagers", "()[Ljava/lang/management/MemoryManagerMXBean;");
    }

    /** Outside the heap, only compiled code is counted. */
    @Native
    static @Ref long getMemoryUsage0(GuestThread thread, @Ref long self, boolean heap) {
        if (heap) {
            return getUsage0(thread, self);
        }
        long code = thread.vm().statistics().codeCacheBytes();
        return Calls.construct(thread, USAGE, "(JJJJ)V", 0, code, code, UNDEFINED);
    }

    @Native
    static void setVerboseGC(GuestThread thread, @Ref long self, boolean on) {
        VmManagementNatives.requireLogging(thread, LogTopic.GC, on);
    }

    @Native
    static @Ref long getUsage0(GuestThread thread, @Ref long self) {
        return heapUsage(
                thread, collector(thread).usedBytes(), collector(thread).committedBytes());
    }

    @Native
    static @Ref long getPeakUsage0(GuestThread thread, @Ref long self) {
        long peak = Math.max(
                thread.vm().heap().history().peakBytes(), collector(thread).usedBytes());
        return heapUsage(thread, peak, collector(thread).committedBytes());
    }

    @Native
    static void resetPeakUsage0(GuestThread thread, @Ref long self) {
        thread.vm().heap().history().resetPeak();
    }

    @Native
    static @Ref long getCollectionUsage0(GuestThread thread, @Ref long self) {
        CollectionHistory.Entry last = thread.vm().heap().history().last();
        return last == null
                ? heapUsage(thread, 0, 0)
                : heapUsage(thread, last.report().afterBytes(), last.report().committedBytes());
    }

    @Native
    static long getCollectionCount(GuestThread thread, @Ref long self) {
        return collector(thread).collections();
    }

    @Native
    static long getCollectionTime(GuestThread thread, @Ref long self) {
        return TimeUnit.NANOSECONDS.toMillis(collector(thread).collectionNanos());
    }

    @Native
    static int getNumGcExtAttributes(@Ref long self, @Ref long collector) {
        return 0;
    }

    @Native
    static void fillGcAttributeInfo() {}

    @Native
    static @Ref long getLastGcInfo0(
            GuestThread thread,
            @Ref long builder,
            @Ref long collector,
            int extraCount,
            @Ref long extraValues,
            @Ref long extraTypes,
            @Ref long before,
            @Ref long after) {
        CollectionHistory.Entry last = thread.vm().heap().history().last();
        if (last == null) {
            return 0;
        }
        CollectionReport report = last.report();
        return Calls.construct(
                thread,
                "com/sun/management/GcInfo",
                "(Lcom/sun/management/internal/GcInfoBuilder;JJJ[L" + USAGE + ";[L" + USAGE + ";[Ljava/lang/Object;)V",
                builder,
                last.number(),
                TimeUnit.NANOSECONDS.toMillis(last.endNanos() - report.pauseNanos()),
                TimeUnit.NANOSECONDS.toMillis(last.endNanos()),
                GuestArrays.newInstances(
                        thread, USAGE, heapUsage(thread, report.beforeBytes(), report.committedBytes())),
                GuestArrays.newInstances(
                        thread, USAGE, heapUsage(thread, report.afterBytes(), report.committedBytes())),
                extraValues);
    }

    private static Heap collector(GuestThread thread) {
        return thread.vm().heap().collector();
    }

    /** The figures are read at different moments, and the library insists that they are in order. */
    private static @Ref long heapUsage(GuestThread thread, long used, long committed) {
        long max = collector(thread).maxBytes();
        return Calls.construct(
                thread, USAGE, "(JJJJ)V", 0, Math.min(used, max), Math.min(Math.max(used, committed), max), max);
    }
}
