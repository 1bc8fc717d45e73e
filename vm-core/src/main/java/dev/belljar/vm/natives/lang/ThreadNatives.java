package dev.belljar.vm.natives.lang;

import dev.belljar.vm.code.Env;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.Backtraces;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.StackTraces;
import dev.belljar.vm.threads.Throwables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

@NativesOf("java/lang/Thread")
final class ThreadNatives {
    /** The library gives its first thread the id 3 by itself. */
    private static final long FIRST_COUNTED_ID = 4;

    private ThreadNatives() {}

    @Native({"registerNatives", "setPriority0", "setNativeName", "clearInterruptEvent", "ensureMaterializedForStackWalk"
    })
    static void nothingToDo() {}

    @Native({"currentThread", "currentCarrierThread"})
    static @Ref long current(GuestThread thread) {
        return thread.object();
    }

    @Native
    static @Ref long scopedValueCache(GuestThread thread) {
        return Memory.getLong(thread.env() + Env.SCOPED_VALUE_CACHE);
    }

    @Native
    static void setScopedValueCache(GuestThread thread, @Ref long cache) {
        Memory.putLong(thread.env() + Env.SCOPED_VALUE_CACHE, cache);
    }

    /** The library asks only for bindings that the VM has cleared from the thread, which this one never does. */
    @Native
    static @Ref long findScopedValueBindings() {
        return 0;
    }

    @Native
    static long getNextThreadIdOffset(GuestThread thread) {
        long counter = thread.vm().rawAllocations().allocate(Long.BYTES);
        Memory.putLong(counter, FIRST_COUNTED_ID);
        return counter;
    }

    @Native
    static void start0(GuestThread thread, @Ref long self) {
        thread.vm().lifeCycle().start(thread, self);
    }

    @Native
    @SuppressWarnings("ThreadPriorityCheck")
    static void yield0(GuestThread thread) {
        thread.enterBlocked();
        Thread.yield();
        thread.leaveBlocked();
    }

    @Native
    static void sleepNanos0(GuestThread thread, long nanos) {
        thread.sleep(nanos);
    }

    @Native
    static void interrupt0(GuestThread thread, @Ref long self) {
        GuestThread target = thread.vm().threads().of(thread, self);
        if (target != null) {
            target.unpark();
            target.wake();
        }
    }

    @Native
    static boolean holdsLock(GuestThread thread, @Ref long object) {
        if (object == 0) {
            throw Throwables.nullPointer(thread);
        }
        return thread.heldLocks().holds(object);
    }

    @Native
    static @Ref long getThreads(GuestThread thread) {
        Vm vm = thread.vm();
        GuestClass virtual = vm.loading().bootLoader().find("java/lang/BaseVirtualThread");
        List<Long> alive = new ArrayList<>();
        vm.safepoints().stopTheWorld(thread);
        try {
            for (GuestThread each : vm.threads().all()) {
                long object = each.object();
                if (object != 0
                        && Fields.get(thread, object, "eetop") != 0
                        && Fields.get(thread, object, "name") != 0
                        && (virtual == null || !virtual.isInstance(object))) {
                    alive.add(thread.keep(object));
                }
            }
        } finally {
            vm.safepoints().resume();
        }
        alive.sort(Comparator.comparingLong(object -> Fields.getLong(thread, object, "tid")));
        long array = GuestArrays.newArray(thread, vm.bootClass(thread, "java/lang/Thread"), alive.size());
        for (int i = 0; i < alive.size(); i++) {
            GuestArrays.setReference(thread, array, i, alive.get(i));
        }
        return array;
    }

    @Native
    static @Ref long getStackTrace0(GuestThread thread, @Ref long self) {
        return GuestArrays.getReference(
                stackTraces(thread, GuestArrays.newObjects(thread, self), Backtraces.MAX_DEPTH), 0);
    }

    @Native
    static @Ref long dumpThreads(GuestThread thread, @Ref long threads) {
        return stackTraces(thread, threads, Integer.MAX_VALUE);
    }

    private static @Ref long stackTraces(GuestThread thread, @Ref long threads, int maxDepth) {
        Vm vm = thread.vm();
        List<List<StackTraces.Position>> stacks = new ArrayList<>();
        vm.safepoints().stopTheWorld(thread);
        try {
            for (int i = 0; i < GuestArrays.length(threads); i++) {
                GuestThread target = vm.threads().of(thread, GuestArrays.getReference(threads, i));
                stacks.add(target == null ? List.of() : StackTraces.capture(thread, target, maxDepth));
            }
        } finally {
            vm.safepoints().resume();
        }
        long traces =
                GuestArrays.newArray(thread, vm.bootClass(thread, "[Ljava/lang/StackTraceElement;"), stacks.size());
        for (int i = 0; i < stacks.size(); i++) {
            GuestArrays.setReference(thread, traces, i, StackTraces.toGuest(thread, stacks.get(i)));
        }
        return traces;
    }
}
