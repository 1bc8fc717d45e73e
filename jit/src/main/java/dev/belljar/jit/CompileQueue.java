package dev.belljar.jit;

import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The units that wait to be compiled, and the background thread that takes the hottest first. A method that is only warm waits until the thread has rested. */
final class CompileQueue {
    private static final long STACK_BYTES = 256 << 10;

    /** The host's compilers need about this many times as long as ours, and should have one core's worth to do. */
    private static final int REST_PER_COMPILE_TIME = 3;

    private static final long MAX_DEBT_NANOS = 2_000_000_000L;

    /** A waiting method can become urgent, so the thread looks this often. */
    private static final long MAX_REST_NANOS = 5_000_000;

    private final long urgentHeat;
    private final List<Unit> waiting = new ArrayList<>();
    private final GuestThread worker;

    /** The worker is a thread of the VM, so that it can read the heap, but the guest never sees it. */
    CompileQueue(Vm vm, long urgentHeat, BiConsumer<GuestThread, Unit> compile) {
        this.urgentHeat = urgentHeat;
        worker = vm.threads().create("Belljar compiler", STACK_BYTES, thread -> work(thread, compile));
        worker.start();
    }

    synchronized void add(Unit unit) {
        if (!unit.queued && !unit.refused) {
            unit.queued = true;
            waiting.add(unit);
            worker.wake();
        }
    }

    synchronized void forget(Set<GuestClass> unloaded) {
        waiting.removeIf(unit -> unloaded.contains(unit.code.method().owner()));
    }

    private boolean isUrgent(Unit unit) {
        return unit.heat >= urgentHeat || unit.entersAtLoop() || unit.current != null;
    }

    private synchronized @Nullable Unit takeHottest(boolean urgentOnly) {
        Unit hottest = null;
        for (Unit unit : waiting) {
            if ((hottest == null || unit.heat > hottest.heat) && (!urgentOnly || isUrgent(unit))) {
                hottest = unit;
            }
        }
        waiting.remove(hottest);
        return hottest;
    }

    private void work(GuestThread thread, BiConsumer<GuestThread, Unit> compile) {
        long restEnd = System.nanoTime();
        while (true) {
            long start = System.nanoTime();
            long rest = Math.max(0, restEnd - start);
            Unit unit = takeHottest(rest > 0);
            if (unit == null) {
                thread.block(Math.min(rest, MAX_REST_NANOS));
            } else {
                compile.accept(thread, unit);
                unit.queued = false;
                long end = System.nanoTime();
                restEnd = end + Math.min(rest + REST_PER_COMPILE_TIME * (end - start), MAX_DEBT_NANOS);
            }
        }
    }
}
