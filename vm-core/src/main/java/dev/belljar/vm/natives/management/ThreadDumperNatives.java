package dev.belljar.vm.natives.management;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.StackTraces;
import java.util.List;

/** Serves {@code HotSpotDiagnosticMXBean.dumpThreads}. It shows held monitors only by frame, which is not known, so none are given. */
@NativesOf(ThreadDumperNatives.SNAPSHOT)
final class ThreadDumperNatives {
    static final String SNAPSHOT = "jdk/internal/vm/ThreadSnapshot";

    /** The ordinals of {@code BlockerLockType}. */
    private static final int PARK_BLOCKER = 0;

    private static final int WAITING_TO_LOCK = 1;
    private static final int WAITING_ON = 2;

    private ThreadDumperNatives() {}

    /** Null if the thread is not alive. */
    @Native
    static @Ref long create(GuestThread thread, @Ref long object) {
        Vm vm = thread.vm();
        long snapshot = vm.heap().newInstance(thread, vm.bootClass(thread, SNAPSHOT));
        List<StackTraces.Position> stack;
        vm.safepoints().stopTheWorld(thread);
        try {
            GuestThread target = vm.threads().of(thread, object);
            if (target == null) {
                return 0;
            }
            describeState(thread, snapshot, target);
            stack = StackTraces.capture(thread, target);
        } finally {
            vm.safepoints().resume();
        }
        Fields.setReference(thread, snapshot, "stackTrace", StackTraces.toGuest(thread, stack));
        return snapshot;
    }

    private static void describeState(GuestThread thread, @Ref long snapshot, GuestThread target) {
        int status = target.status();
        Fields.setReference(thread, snapshot, "name", Fields.get(thread, target.object(), "name"));
        Fields.setInt(thread, snapshot, "threadStatus", status);
        Fields.setReference(thread, snapshot, "blockerObject", target.blocker());
        Fields.setInt(
                thread,
                snapshot,
                "blockerTypeOrdinal",
                target.isParked()
                        ? PARK_BLOCKER
                        : status == GuestThread.BLOCKED_ON_MONITOR ? WAITING_TO_LOCK : WAITING_ON);
    }
}
