package dev.belljar.jit.runtime;

import dev.belljar.gc.RootVisitor;
import dev.belljar.jit.graph.ExitReason;
import dev.belljar.vm.code.FrameSite;
import dev.belljar.vm.code.Scope;
import dev.belljar.vm.heap.RootSource;
import dev.belljar.vm.interpreter.Interpreter;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one generated class needs at run time: its sites, its exits and the guest objects that it has built in. Those
 * objects are held strongly only while the code is on some stack.
 */
public final class Compilation implements RootSource {
    /** Hears of each exit that is taken. It must not block. */
    public interface ExitListener {
        void exited(Compilation compilation, ExitPlan plan);
    }

    private final Vm vm;
    private final boolean entersAtLoop;
    private final long[] constants;
    private final ExitListener listener;
    private final List<FrameSite> sites = new ArrayList<>();
    private final List<ExitPlan> exits = new ArrayList<>();
    private boolean seenOnStack;

    public Compilation(Vm vm, boolean entersAtLoop, long[] constants, ExitListener listener) {
        this.vm = vm;
        this.entersAtLoop = entersAtLoop;
        this.constants = constants;
        this.listener = listener;
    }

    /** Returns the site word. */
    public int addSite(int frameBytes, int[] referenceSlots, @Nullable Scope scope) {
        FrameSite site = vm.sites().add(new FrameSite(frameBytes, referenceSlots, scope, this));
        sites.add(site);
        return site.word();
    }

    /** Returns the exit's number. */
    public int addExit(ExitPlan plan) {
        exits.add(plan);
        return exits.size() - 1;
    }

    /** Takes an exit whose values lie at {@code frame}, and returns what the method returns. Compiled code calls this. */
    public static long exit(int number, Compilation compilation, long env, long frame) {
        GuestThread thread = GuestThread.current();
        if (SlowPaths.isRehearsal(thread, env)) {
            return 0;
        }
        ExitPlan plan = compilation.exits.get(number);
        compilation.listener.exited(compilation, plan);
        Deoptimization frames = new Deoptimization(thread, plan, frame);
        frames.materializeObjects(frame, compilation.constants);
        long fp = frames.writeFrames(plan.innermost(), frame);
        long pc = plan.innermost().code().address() + plan.innermost().position();
        boolean throwing = plan.reason() == ExitReason.EXCEPTION;
        if (compilation.entersAtLoop) {
            Interpreter.resumeAfterReturn(env, fp, pc, throwing);
            return 0;
        }
        return throwing ? Interpreter.rethrow(thread, fp, pc) : Interpreter.run(thread, fp, pc);
    }

    public long[] constants() {
        return constants;
    }

    /** The collector calls this for each frame of the code. */
    @Override
    public void visitRoots(RootVisitor visitor, boolean full) {
        seenOnStack = true;
        for (int i = 0; full && i < constants.length; i++) {
            visitor.visit(constants[i]);
        }
    }

    /** Whether the collection that is ending found the code on a stack. Asking starts the record afresh. */
    public boolean takeSeenOnStack() {
        boolean seen = seenOnStack;
        seenOnStack = false;
        return seen;
    }

    /** Only when no frame runs the code and none can start to. */
    public void releaseSites() {
        sites.forEach(vm.sites()::remove);
        sites.clear();
    }
}
