package dev.belljar.vm.natives.process;

import dev.belljar.vm.gate.process.HostProcesses;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.natives.io.NumberArrays;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** A process is known by its id and its start time, as ids are reused. The time 0 matches any. */
@NativesOf({"java/lang/ProcessHandleImpl", "java/lang/ProcessHandleImpl$Info"})
final class ProcessHandleNatives {
    private static final int NOT_A_CHILD = -2;
    private static final long NO_PROCESS = -1;
    private static final long ANY_TIME = 0;

    private ProcessHandleNatives() {}

    @Native({"initNative", "initIDs"})
    static void init() {}

    @Native
    static long getCurrentPid0(GuestThread thread) {
        return processes(thread).ownId();
    }

    @Native
    static int waitForProcessExit0(GuestThread thread, long pid, boolean reap) throws IOException {
        try (HostCall _ = HostCall.begin(thread)) {
            return processes(thread).awaitExit(pid, reap).orElse(NOT_A_CHILD);
        }
    }

    @Native
    static long isAlive0(GuestThread thread, long pid) {
        return processes(thread).find(pid).map(ProcessHandleNatives::startTime).orElse(NO_PROCESS);
    }

    @Native
    static long parent0(GuestThread thread, long pid, long startTime) {
        return find(thread, pid, startTime).map(ProcessHandleNatives::parentId).orElse(NO_PROCESS);
    }

    @Native
    static boolean destroy0(GuestThread thread, long pid, long startTime, boolean forcibly) {
        return find(thread, pid, startTime)
                .map(process -> processes(thread).destroy(process, forcibly))
                .orElse(false);
    }

    /** Returns how many there are, which may be more than fit. */
    @Native
    static int getProcessPids0(
            GuestThread thread, long parent, @Ref long pids, @Ref long parents, @Ref long startTimes) {
        List<ProcessHandle> found;
        try (HostCall _ = HostCall.begin(thread)) {
            found = processes(thread).list(parent);
        }
        fill(thread, pids, found, ProcessHandle::pid);
        fill(thread, parents, found, ProcessHandleNatives::parentId);
        fill(thread, startTimes, found, ProcessHandleNatives::startTime);
        return found.size();
    }

    private static void fill(
            GuestThread thread, @Ref long array, List<ProcessHandle> found, ToLongFunction<ProcessHandle> column) {
        if (array != 0) {
            NumberArrays.setLongs(
                    thread,
                    array,
                    found.stream()
                            .limit(GuestArrays.length(array))
                            .mapToLong(column)
                            .toArray());
        }
    }

    @Native
    static void info0(GuestThread thread, @Ref long self, long pid) {
        processes(thread).describe(pid).ifPresent(info -> {
            info.command()
                    .ifPresent(
                            text -> Fields.setReference(thread, self, "command", GuestStrings.toGuest(thread, text)));
            info.commandLine()
                    .ifPresent(text ->
                            Fields.setReference(thread, self, "commandLine", GuestStrings.toGuest(thread, text)));
            info.user()
                    .ifPresent(text -> Fields.setReference(thread, self, "user", GuestStrings.toGuest(thread, text)));
            info.arguments()
                    .ifPresent(words ->
                            Fields.setReference(thread, self, "arguments", GuestStrings.toGuestArray(thread, words)));
            info.startInstant().ifPresent(start -> Fields.setLong(thread, self, "startTime", start.toEpochMilli()));
            info.totalCpuDuration().ifPresent(used -> Fields.setLong(thread, self, "totalTime", used.toNanos()));
        });
    }

    private static Optional<ProcessHandle> find(GuestThread thread, long pid, long startTime) {
        return processes(thread).find(pid).filter(process -> startTime == ANY_TIME || startTime == startTime(process));
    }

    private static long parentId(ProcessHandle process) {
        return process.parent().map(ProcessHandle::pid).orElse(0L);
    }

    private static long startTime(ProcessHandle process) {
        return process.info().startInstant().map(Instant::toEpochMilli).orElse(ANY_TIME);
    }

    private static HostProcesses processes(GuestThread thread) {
        return thread.vm().gate().processes();
    }
}
