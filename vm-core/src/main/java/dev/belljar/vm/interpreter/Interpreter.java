package dev.belljar.vm.interpreter;

import dev.belljar.vm.code.Code;
import dev.belljar.vm.code.Env;
import dev.belljar.vm.code.Instructions;
import dev.belljar.vm.code.LinkerCode;
import dev.belljar.vm.code.MethodCompiler;
import dev.belljar.vm.code.Ops;
import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.code.SiteWord;
import dev.belljar.vm.code.UnlinkedCode;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.linking.Resolver;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.metadata.MethodTable;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.BitSet;
import java.util.List;

/**
 * Drives the {@link Loop} for one entry into the interpreter: makes the calls that leave it, takes safepoints, reports
 * warm code, unwinds exceptions, and has {@link SlowInstructions} do the rest.
 */
public final class Interpreter {
    /** Stands in for an instruction's address once the frame that this run began with has returned. */
    private static final long RETURNED = 0;

    /** Finding the compiler opens every jar on the host's class path, which the shortest programs can do without. */
    private static final int CALLS_TO_START_COMPILER = 1024;

    private final GuestThread thread;
    private final Vm vm;
    private long fp;
    private long pc;
    private long result;

    private Interpreter(GuestThread thread, long fp, long pc) {
        this.thread = thread;
        this.vm = thread.vm();
        this.fp = fp;
        this.pc = pc;
    }

    /** Runs the frame that starts at {@code fp}, and the interpreted frames below it, until one returns to other code. */
    public static long run(GuestThread thread, long fp, long pc) {
        long env = thread.env();
        return Loop.run(env, fp, pc) ? Memory.getLong(env + Env.RESULT) : new Interpreter(thread, fp, pc).drive();
    }

    /** Like {@link #run}, but the instruction has just thrown the thread's pending exception. */
    public static long rethrow(GuestThread thread, long fp, long pc) {
        Interpreter interpreter = new Interpreter(thread, fp, pc);
        int mark = thread.markLocals();
        try {
            interpreter.unwind();
        } finally {
            thread.releaseLocals(mark);
        }
        return run(thread, interpreter.fp, interpreter.pc);
    }

    /**
     * Has the run that handed a frame to compiled code go on here once that code returns. Starting another run instead would
     * deepen the host's stack each time a loop left compiled code and came back.
     */
    public static void resumeAfterReturn(long env, long fp, long pc, boolean throwing) {
        Memory.putLong(env + Env.FRAME, fp);
        Memory.putLong(env + Env.RESUME, throwing ? -pc : pc);
    }

    private long drive() {
        long env = thread.env();
        int mark = thread.markLocals();
        do {
            fp = Memory.getLong(env + Env.FRAME);
            pc = Memory.getLong(env + Env.PC);
            try {
                step();
            } catch (GuestException e) {
                unwind();
            } finally {
                thread.releaseLocals(mark);
            }
            if (pc == RETURNED) {
                return result;
            }
        } while (!Loop.run(env, fp, pc));
        return Memory.getLong(env + Env.RESULT);
    }

    private void step() {
        int op = Instructions.op(pc);
        if (op == Ops.CALL_OUT) {
            callOut(vm.methods().byId(Instructions.immediate(pc)));
            return;
        }
        RegisterCode code = vm.codeArena().codeAt(pc);
        if (op == Ops.ENTER && thread.overflows(fp + code.frameBytes())) {
            throwInCaller();
        }
        suspend(code);
        if (op == Ops.ENTER) {
            enter(code);
        } else if (op == Ops.LOOP) {
            loop(code);
        } else if (op >= Ops.CALL_STATIC && op <= Ops.CALL_VIRTUAL) {
            GuestMethod target = SlowInstructions.callTarget(thread, code, fp, pc);
            fp = Loop.pushArguments(fp, pc);
            pc = Memory.getLong(vm.methods().recordOf(target) + MethodTable.ENTRY);
        } else {
            SlowInstructions.execute(thread, code, fp, pc);
            pc += Instructions.length(pc);
        }
    }

    /** Makes the current frame the thread's top frame, with the operands of its instruction still live. */
    private void suspend(RegisterCode code) {
        SiteWord.setBelow(fp + code.frameBytes(), pc | SiteWord.CALLED_OUT | SiteWord.NOT_BEGUN);
        thread.setTop(fp + code.frameBytes());
    }

    /** The new frame may not even fit in the slack, so the error is made without it. */
    private void throwInCaller() {
        thread.setTop(fp);
        pc = RETURNED;
        throw Throwables.stackOverflow(thread);
    }

    private void enter(RegisterCode code) {
        thread.poll();
        int calls = code.invocations();
        if (vm.compiles()
                && code.guard() == null
                && (calls & (MethodCompiler.CALLS_PER_REPORT - 1)) == 0
                && (calls >= CALLS_TO_START_COMPILER || vm.compilerIfStarted() != null)) {
            vm.compiler().methodIsWarm(thread, code);
        }
        pc += Instructions.length(pc);
    }

    private void loop(RegisterCode code) {
        thread.poll();
        long head = pc + Instructions.immediate(pc);
        Code compiled = vm.compiles() ? vm.compiler().loopIsWarm(thread, code, code.positionOf(head)) : null;
        pc = head;
        if (compiled != null) {
            finishFrameWith(compiled);
        }
    }

    /** The arguments are at {@code fp}, and the method has no frame yet. */
    private void callOut(GuestMethod method) {
        // Compiled code that makes no call has no stack check, yet its exits lead here.
        if (thread.overflows(fp)) {
            throwInCaller();
        }
        pc = RETURNED;
        GuestMethod target = method;
        if (target.code instanceof UnlinkedCode unlinked) {
            unlinked.link(thread, fp);
        }
        if (target.code instanceof LinkerCode linker) {
            target = linker.select(fp);
        } else if (!(target.code instanceof InterpretedCode)) {
            finishFrameWith(target.code);
            return;
        }
        pc = Memory.getLong(vm.methods().recordOf(target) + MethodTable.ENTRY);
    }

    /** Has other code take the place of the frame at {@code fp}, and hands its result to the caller. */
    private void finishFrameWith(Code code) {
        long caller = SiteWord.below(fp);
        pc = RETURNED;
        SiteWord.setBelow(fp, caller | SiteWord.CALLED_OUT);
        try {
            result = code.callFromStack(thread.env(), fp);
        } finally {
            SiteWord.setBelow(fp, caller);
        }
        long resume = Memory.getLong(thread.env() + Env.RESUME);
        if (resume != 0) {
            Memory.putLong(thread.env() + Env.RESUME, 0);
            fp = Memory.getLong(thread.env() + Env.FRAME);
            pc = Math.abs(resume);
            if (resume < 0) {
                throw GuestException.PENDING;
            }
        } else if (popFrame()) {
            Memory.putLong(fp + (long) Instructions.a(pc) * Long.BYTES, result);
            pc += Instructions.length(pc);
        }
    }

    /** Goes back to the caller's call instruction, if the caller belongs to this run. */
    private boolean popFrame() {
        long caller = SiteWord.below(fp);
        if (caller < 0) {
            return false;
        }
        pc = caller;
        fp -= Memory.getInt(pc + Ops.CALL_FRAME_BYTES);
        return true;
    }

    /** Moves to the handler of the pending exception, or throws it on if this run has none. */
    private void unwind() {
        while (pc == RETURNED || !enterHandler()) {
            if (!popFrame()) {
                throw GuestException.PENDING;
            }
        }
    }

    private boolean enterHandler() {
        RegisterCode code = vm.codeArena().codeAt(pc);
        int position = code.positionOf(pc);
        code.mark(position, RegisterCode.FAILED);
        List<RegisterCode.Handler> handlers = code.handlersAt(position);
        boolean localsKept = false;
        for (int i = 0; i < handlers.size(); i++) {
            RegisterCode.Handler handler = handlers.get(i);
            // The operand stack may be stale by now, so the frame waits at the handler, where only locals count.
            long slot = fp + (long) code.firstStackRegister() * Long.BYTES;
            long throwingPc = pc;
            pc = code.address() + handler.position();
            long exception = thread.takePendingException();
            Memory.putLong(slot, exception);
            suspend(code);
            if (!localsKept && i + 1 < handlers.size() && needsResolving(code, handler)) {
                keepLocalsOf(code, handlers.subList(i + 1, handlers.size()));
                localsKept = true;
            }
            if (catches(code, handler, exception)) {
                thread.poll();
                code.mark(handler.position(), RegisterCode.CAUGHT);
                return true;
            }
            pc = throwingPc;
        }
        return false;
    }

    private static boolean needsResolving(RegisterCode code, RegisterCode.Handler handler) {
        return handler.catchTypeIndex() != 0
                && code.method().owner().resolvedConstant(handler.catchTypeIndex()) == null;
    }

    /** Resolving may collect, and a later handler may use a local that is no root at the one where the frame waits. */
    private void keepLocalsOf(RegisterCode code, List<RegisterCode.Handler> handlers) {
        BitSet kept = new BitSet();
        for (RegisterCode.Handler handler : handlers) {
            for (int register : code.flow().rootsAt(handler.position(), false)) {
                if (!kept.get(register)) {
                    kept.set(register);
                    thread.keep(Memory.getLong(fp + (long) register * Long.BYTES));
                }
            }
        }
    }

    /** If not, the exception is pending again. An error in resolving the type takes its place, as on HotSpot. */
    private boolean catches(RegisterCode code, RegisterCode.Handler handler, long exception) {
        try {
            if (handler.catchTypeIndex() == 0
                    || Resolver.resolveClass(thread, code.method().owner(), handler.catchTypeIndex())
                            .isInstance(exception)) {
                return true;
            }
            throw Throwables.raise(thread, exception);
        } catch (GuestException e) {
            return false;
        }
    }
}
