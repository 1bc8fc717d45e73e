package dev.belljar.vm.threads;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import java.util.Arrays;
import java.util.Comparator;

/** Describes every thread, its stack and its monitors, in the manner of HotSpot's thread dump. */
public final class ThreadDump {
    private final GuestThread caller;
    private final StringBuilder text = new StringBuilder("Full thread dump Belljar:\n");

    private ThreadDump(GuestThread caller) {
        this.caller = caller;
    }

    /** Runs no guest code and allocates nothing in the guest, so it works however stuck the guest is. */
    public static String take(GuestThread caller) {
        Vm vm = caller.vm();
        ThreadDump dump = new ThreadDump(caller);
        vm.safepoints().stopTheWorld(caller);
        try {
            vm.threads().all().stream()
                    .filter(thread -> thread.object() != 0 && Fields.get(caller, thread.object(), "holder") != 0)
                    .sorted(Comparator.comparingLong(dump::idOf))
                    .forEach(dump::describe);
        } finally {
            vm.safepoints().resume();
        }
        return dump.text.append('\n').toString();
    }

    private long idOf(GuestThread thread) {
        return Fields.getLong(caller, thread.object(), "tid");
    }

    private void describe(GuestThread thread) {
        long holder = Fields.get(caller, thread.object(), "holder");
        int status = Fields.getInt(caller, holder, "threadStatus");
        text.append("\n\"%s\" #%d%s prio=%d\n   java.lang.Thread.State: %s\n"
                .formatted(
                        thread.name(),
                        idOf(thread),
                        Fields.getBoolean(caller, holder, "daemon") ? " daemon" : "",
                        Fields.getInt(caller, holder, "priority"),
                        jdk.internal.misc.VM.toThreadState(status)));
        for (StackTraces.Position position : StackTraces.capture(caller, thread)) {
            text.append(position.line());
        }
        long awaited = thread.awaitedMonitor();
        describeLock(status == GuestThread.BLOCKED_ON_MONITOR ? "waiting to lock" : "waiting on", awaited);
        describeLock("parking to wait for", Fields.get(caller, thread.object(), "parkBlocker"));
        for (long held : Arrays.stream(thread.heldLocks().objects()).distinct().toArray()) {
            if (held != awaited) {
                describeLock("locked", held);
            }
        }
    }

    private void describeLock(String relation, @Ref long object) {
        if (object != 0) {
            text.append("\t- %s <0x%016x> (a %s)\n"
                    .formatted(relation, object, caller.vm().classes().of(object)));
        }
    }
}
