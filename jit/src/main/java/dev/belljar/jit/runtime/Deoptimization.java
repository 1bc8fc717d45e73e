package dev.belljar.jit.runtime;

import dev.belljar.jit.graph.ExitPoint;
import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.code.SiteWord;
import dev.belljar.vm.heap.GuestHeap;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.threads.GuestThread;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** One taking of an exit: replaces a compiled frame by the interpreter's frames. */
final class Deoptimization {
    private final GuestThread thread;
    private final ExitPlan plan;
    private final long[] spilled;
    private final Map<Integer, Long> objects = new HashMap<>(0);

    Deoptimization(GuestThread thread, ExitPlan plan, long frame) {
        this.thread = thread;
        this.plan = plan;
        this.spilled = new long[plan.spilledCount()];
        for (int i = 0; i < spilled.length; i++) {
            spilled[i] = Memory.getLong(frame + (long) i * Long.BYTES);
        }
    }

    /** Makes the objects that compiled code did without. Its frame is gone meanwhile, so the thread's locals root everything. */
    void materializeObjects(long frame, long[] constants) {
        if (plan.objects().isEmpty()) {
            return;
        }
        thread.setTop(frame);
        int mark = thread.markLocals();
        try {
            for (long constant : constants) {
                thread.keep(constant);
            }
            for (ExitPlan.FramePlan each = plan.innermost(); each != null; each = each.caller()) {
                keepReferences(each.registers());
            }
            plan.objects().values().forEach(object -> keepReferences(object.fields()));
            GuestHeap heap = thread.vm().heap();
            plan.objects()
                    .forEach((number, object) -> objects.put(
                            number,
                            object.type().isArray()
                                    ? heap.newArray(thread, object.type(), object.length())
                                    : heap.newInstance(thread, object.type())));
            plan.objects().forEach((number, object) -> fill(Objects.requireNonNull(objects.get(number)), object));
        } finally {
            thread.releaseLocals(mark);
        }
    }

    private void keepReferences(ExitPlan.Values values) {
        for (int i = 0; i < values.places().length; i++) {
            if (values.sources()[i] == ExitPlan.Source.SPILLED_REFERENCE) {
                thread.keep(valueOf(values, i));
            }
        }
    }

    private void fill(long object, ExitPlan.ObjectPlan contents) {
        for (int i = 0; i < contents.fieldKinds().length(); i++) {
            int offset = contents.fields().places()[i];
            long value = valueOf(contents.fields(), i);
            if (offset == ExitPoint.LOCK_COUNT) {
                for (int held = 0; held < (int) value; held++) {
                    thread.vm().monitors().enter(thread, object);
                }
            } else if (contents.fieldKinds().charAt(i) == 'L') {
                FastPaths.storeReference(thread.env(), object, object + offset, value);
            } else {
                Memory.put(contents.fieldKinds().charAt(i), object + offset, value);
            }
        }
    }

    private long valueOf(ExitPlan.Values values, int index) {
        long payload = values.payloads()[index];
        return switch (values.sources()[index]) {
            case SPILLED, SPILLED_REFERENCE -> spilled[(int) payload];
            case CONSTANT -> payload;
            case OBJECT -> Objects.requireNonNull(objects.get((int) payload));
        };
    }

    /** Writes a frame and its callers from this address up, and returns where that frame starts. */
    long writeFrames(ExitPlan.FramePlan frame, long start) {
        long fp = start;
        ExitPlan.FramePlan caller = frame.caller();
        if (caller != null) {
            fp = writeFrames(caller, start) + caller.code().frameBytes();
            SiteWord.setBelow(fp, caller.code().address() + caller.position());
        }
        // The collector looks at locals that are dead, too.
        for (int register = 0; register < frame.code().firstStackRegister(); register++) {
            Memory.putLong(fp + (long) register * Long.BYTES, 0);
        }
        int[] registers = frame.registers().places();
        for (int i = 0; i < registers.length; i++) {
            Memory.putLong(fp + (long) registers[i] * Long.BYTES, valueOf(frame.registers(), i));
        }
        return fp;
    }
}
