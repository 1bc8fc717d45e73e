package dev.belljar.jit;

import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The units that wait to be compiled, and the background thread that takes the hottest first. */
final class CompileQueue {
    private static final long STACK_BYTES = 256 << 10;

    private final List<Unit> waiting = new ArrayList<>();
    private final GuestThread worker;

    /** The worker is a thread of the VM, so that it can read the heap, but the guest never sees it. */
    CompileQueue(Vm vm, BiConsumer<GuestThread, Unit> compile) {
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

    private synchronized @Nullable Unit takeHottest() {
        if (waiting.isEmpty()) {
            return null;
        }
        Unit hottest = waiting.getFirst();
        for (Unit unit : waiting) {
            hottest = unit.heat > hottest.heat ? unit : hottest;
        }
        waiting.remove(hottest);
        return hottest;
    }

    private void work(GuestThread thread, BiConsumer<GuestThread, Unit> compile) {
        while (true) {
            Unit unit = takeHottest();
            if (unit == null) {
                thread.block(0);
            } else {
                compile.accept(thread, unit);
                unit.queued = false;
            }
        }
    }
}
