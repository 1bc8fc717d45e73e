package dev.belljar.vm.natives.management;

import dev.belljar.gc.CollectionKind;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.StackTraces;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One thread at one moment. It is taken with the world stopped, and its references are rooted in the taker's locals. */
record ThreadSnapshot(
        @Ref long object,
        int status,
        @Ref long lock,
        @Ref long lockOwner,
        long timesBlocked,
        long timesWaited,
        List<StackTraces.Position> stack,
        List<Long> monitors,
        List<Long> synchronizers) {
    private static final String SYNCHRONIZER = "java/util/concurrent/locks/AbstractOwnableSynchronizer";
    private static final long NOT_MEASURED = -1;

    /** Who holds what, in a stopped world. */
    static final class Locks {
        private final GuestThread caller;
        private final @Nullable GuestClass synchronizerClass;
        private final Map<Long, Long> monitorOwners = new HashMap<>();
        private final Map<Long, List<Long>> synchronizersByOwner = new HashMap<>();

        Locks(GuestThread caller) {
            this.caller = caller;
            this.synchronizerClass = caller.vm().loading().bootLoader().find(SYNCHRONIZER);
            for (GuestThread thread : caller.vm().threads().all()) {
                // A thread in Object.wait keeps its entry, but not the lock.
                long awaited = thread.awaitedMonitor();
                for (long object : thread.heldLocks().objects()) {
                    if (object != awaited) {
                        monitorOwners.put(object, thread.object());
                    }
                }
            }
        }

        /** Only the heap knows which synchronizers are held, so this collects it and walks it. */
        void findSynchronizers() {
            caller.vm().heap().collectWhileStopped(CollectionKind.FULL);
            caller.vm().heap().collector().forEachObject(object -> {
                long owner = synchronizerOwner(object);
                if (owner != 0) {
                    synchronizersByOwner
                            .computeIfAbsent(owner, _ -> new ArrayList<>())
                            .add(caller.keep(object));
                }
            });
        }

        /** The {@code Thread} that holds what this thread waits for, or null. */
        @Ref
        long holderFor(GuestThread thread) {
            long lock = thread.blocker();
            return thread.isParked() ? synchronizerOwner(lock) : monitorOwners.getOrDefault(lock, 0L);
        }

        private @Ref long synchronizerOwner(@Ref long object) {
            return synchronizerClass != null && synchronizerClass.isInstance(object)
                    ? synchronizerClass.requireField("exclusiveOwnerThread").get(object)
                    : 0;
        }

        /** A negative depth asks for the whole stack. */
        ThreadSnapshot snapshot(GuestThread thread, int maxDepth, boolean withMonitors) {
            List<StackTraces.Position> stack =
                    StackTraces.capture(caller, thread, maxDepth < 0 ? Integer.MAX_VALUE : maxDepth);
            Set<Long> monitors = new LinkedHashSet<>();
            for (long object : withMonitors ? thread.heldLocks().objects() : new long[0]) {
                if (monitorOwners.getOrDefault(object, 0L) == thread.object()) {
                    monitors.add(caller.keep(object));
                }
            }
            return new ThreadSnapshot(
                    caller.keep(thread.object()),
                    thread.status(),
                    caller.keep(thread.blocker()),
                    caller.keep(holderFor(thread)),
                    thread.timesBlocked(),
                    thread.timesWaited(),
                    stack,
                    List.copyOf(monitors).reversed(),
                    synchronizersByOwner.getOrDefault(thread.object(), List.of()));
        }
    }

    /** A {@code ThreadInfo}. Which frame took a monitor is not recorded, so each has the depth -1. */
    @Ref
    long toGuest(GuestThread thread) {
        long depths = GuestArrays.newPrimitives(thread, 'I', monitors.size());
        for (int i = 0; i < monitors.size(); i++) {
            Memory.putInt(GuestArrays.elementAddress(depths, i, Memory.sizeShift('I')), -1);
        }
        return Calls.construct(
                thread,
                ThreadBeanNatives.THREAD_INFO,
                "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;[Ljava/lang/Object;[I[Ljava/lang/Object;)V",
                object,
                status,
                lock,
                lockOwner,
                timesBlocked,
                NOT_MEASURED,
                timesWaited,
                NOT_MEASURED,
                StackTraces.toGuest(thread, stack),
                toArray(thread, monitors),
                depths,
                toArray(thread, synchronizers));
    }

    private static @Ref long toArray(GuestThread thread, List<Long> objects) {
        return GuestArrays.newObjects(
                thread, objects.stream().mapToLong(Long::longValue).toArray());
    }
}
