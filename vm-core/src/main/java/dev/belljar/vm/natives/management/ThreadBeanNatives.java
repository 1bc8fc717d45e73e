package dev.belljar.vm.natives.management;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.ThreadAccounts;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The thread bean. In a native that takes one thread id, 0 means the caller. Virtual threads are left out. */
@NativesOf("sun/management/ThreadImpl")
final class ThreadBeanNatives {
    static final String THREAD_INFO = "java/lang/management/ThreadInfo";
    private static final String THREAD = "java/lang/Thread";
    private static final long UNKNOWN = -1;

    private ThreadBeanNatives() {}

    @Native
    static @Ref long getThreads(GuestThread thread) {
        return Calls.invokeStatic(thread, THREAD, "getAllThreads", "()[Ljava/lang/Thread;");
    }

    @Native
    static void getThreadInfo1(GuestThread thread, @Ref long ids, int maxDepth, @Ref long result) {
        fill(thread, result, snapshots(thread, ids, maxDepth, false, false));
    }

    @Native
    static @Ref long dumpThreads0(
            GuestThread thread, @Ref long ids, boolean monitors, boolean synchronizers, int maxDepth) {
        List<@Nullable ThreadSnapshot> snapshots = snapshots(thread, ids, maxDepth, monitors, synchronizers);
        long result = GuestArrays.newArray(thread, thread.vm().bootClass(thread, THREAD_INFO), snapshots.size());
        fill(thread, result, snapshots);
        return result;
    }

    @Native
    static @Ref long findMonitorDeadlockedThreads0(GuestThread thread) {
        return deadlocked(thread, false);
    }

    @Native
    static @Ref long findDeadlockedThreads0(GuestThread thread) {
        return deadlocked(thread, true);
    }

    @Native
    static long getThreadTotalCpuTime0(GuestThread thread, long id) {
        return measureOne(thread, id, ThreadBeanNatives::cpuNanos);
    }

    @Native
    static void getThreadTotalCpuTime1(GuestThread thread, @Ref long ids, @Ref long result) {
        measureAll(thread, ids, result, ThreadBeanNatives::cpuNanos);
    }

    @Native
    static long getThreadUserCpuTime0(GuestThread thread, long id) {
        return measureOne(thread, id, ThreadBeanNatives::userNanos);
    }

    @Native
    static void getThreadUserCpuTime1(GuestThread thread, @Ref long ids, @Ref long result) {
        measureAll(thread, ids, result, ThreadBeanNatives::userNanos);
    }

    @Native
    static long getThreadAllocatedMemory0(GuestThread thread, long id) {
        return measureOne(thread, id, target -> target.allocator().allocatedBytes());
    }

    @Native
    static void getThreadAllocatedMemory1(GuestThread thread, @Ref long ids, @Ref long result) {
        measureAll(thread, ids, result, target -> target.allocator().allocatedBytes());
    }

    @Native
    static long getTotalThreadAllocatedMemory(GuestThread thread) {
        return thread.vm().heap().collector().allocatedBytes();
    }

    @Native
    static void setThreadCpuTimeEnabled0(GuestThread thread, boolean on) {
        thread.vm().threads().accounts().measuresCpuTime = on;
    }

    @Native
    static void setThreadAllocatedMemoryEnabled0(GuestThread thread, boolean on) {
        thread.vm().threads().accounts().measuresAllocation = on;
    }

    @Native
    static void resetPeakThreadCount0(GuestThread thread) {
        thread.vm().threads().accounts().resetPeak();
    }

    private static long cpuNanos(GuestThread target) {
        return ManagementFactory.getThreadMXBean()
                .getThreadCpuTime(target.hostThread().threadId());
    }

    private static long userNanos(GuestThread target) {
        return ManagementFactory.getThreadMXBean()
                .getThreadUserTime(target.hostThread().threadId());
    }

    private static long measureOne(GuestThread thread, long id, ToLongFunction<GuestThread> measure) {
        return id == 0 ? measure.applyAsLong(thread) : measure(thread, new long[] {id}, measure)[0];
    }

    private static void measureAll(
            GuestThread thread, @Ref long ids, @Ref long result, ToLongFunction<GuestThread> measure) {
        long[] values = measure(thread, toHost(ids), measure);
        GuestArrays.checkRange(thread, result, 0, values.length);
        for (int i = 0; i < values.length; i++) {
            Memory.putLong(GuestArrays.elementAddress(result, i, Memory.sizeShift('J')), values[i]);
        }
    }

    /** A thread that is ending frees its memory, unless the world is stopped. */
    private static long[] measure(GuestThread thread, long[] ids, ToLongFunction<GuestThread> measure) {
        thread.vm().safepoints().stopTheWorld(thread);
        try {
            Map<Long, GuestThread> alive = aliveById(thread);
            return Arrays.stream(ids)
                    .mapToObj(alive::get)
                    .mapToLong(target -> target == null ? UNKNOWN : measure.applyAsLong(target))
                    .toArray();
        } finally {
            thread.vm().safepoints().resume();
        }
    }

    /** Null ids mean all threads. An id that names no live thread gives null. */
    private static List<@Nullable ThreadSnapshot> snapshots(
            GuestThread thread, @Ref long ids, int maxDepth, boolean monitors, boolean synchronizers) {
        List<@Nullable ThreadSnapshot> snapshots = new ArrayList<>();
        thread.vm().safepoints().stopTheWorld(thread);
        try {
            ThreadSnapshot.Locks locks = new ThreadSnapshot.Locks(thread);
            if (synchronizers) {
                locks.findSynchronizers();
            }
            Map<Long, GuestThread> alive = aliveById(thread);
            for (long id : ids == 0
                    ? alive.keySet()
                    : Arrays.stream(toHost(ids)).boxed().toList()) {
                GuestThread target = alive.get(id);
                snapshots.add(target == null ? null : locks.snapshot(target, maxDepth, monitors));
            }
        } finally {
            thread.vm().safepoints().resume();
        }
        return snapshots;
    }

    private static void fill(GuestThread thread, @Ref long array, List<@Nullable ThreadSnapshot> snapshots) {
        GuestArrays.checkRange(thread, array, 0, snapshots.size());
        for (int i = 0; i < snapshots.size(); i++) {
            ThreadSnapshot snapshot = snapshots.get(i);
            GuestArrays.setReference(thread, array, i, snapshot == null ? 0 : snapshot.toGuest(thread));
        }
    }

    /** The threads that lie on a cycle of waiting for each other's locks, or null if there are none. */
    private static @Ref long deadlocked(GuestThread thread, boolean withSynchronizers) {
        Map<Long, Long> waitsFor = new LinkedHashMap<>();
        thread.vm().safepoints().stopTheWorld(thread);
        try {
            ThreadSnapshot.Locks locks = new ThreadSnapshot.Locks(thread);
            for (GuestThread each : aliveById(thread).values()) {
                if (each.status() == GuestThread.BLOCKED_ON_MONITOR || (withSynchronizers && each.isParked())) {
                    waitsFor.put(thread.keep(each.object()), locks.holderFor(each));
                }
            }
        } finally {
            thread.vm().safepoints().resume();
        }
        long[] stuck = onCycles(waitsFor).stream().mapToLong(Long::longValue).toArray();
        return stuck.length == 0 ? 0 : GuestArrays.newInstances(thread, THREAD, stuck);
    }

    private static List<Long> onCycles(Map<Long, Long> successors) {
        List<Long> cyclic = new ArrayList<>();
        Set<Long> seen = new HashSet<>();
        for (Long start : successors.keySet()) {
            List<Long> path = new ArrayList<>();
            Long node = start;
            for (; node != null && seen.add(node); node = successors.get(node)) {
                path.add(node);
            }
            int closed = path.indexOf(node);
            if (closed >= 0) {
                cyclic.addAll(path.subList(closed, path.size()));
            }
        }
        return cyclic;
    }

    /** The world must be stopped. */
    private static Map<Long, GuestThread> aliveById(GuestThread thread) {
        Map<Long, GuestThread> alive = new TreeMap<>();
        for (GuestThread each : thread.vm().threads().all()) {
            int status = each.status();
            if (status != 0
                    && status != GuestThread.TERMINATED
                    && !ThreadAccounts.isVirtual(thread.vm(), each.object())) {
                alive.put(Fields.getLong(thread, each.object(), "tid"), each);
            }
        }
        return alive;
    }

    private static long[] toHost(@Ref long longs) {
        long[] values = new long[GuestArrays.length(longs)];
        Arrays.setAll(values, i -> Memory.getLong(GuestArrays.elementAddress(longs, i, Memory.sizeShift('J'))));
        return values;
    }
}
