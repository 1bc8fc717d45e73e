package dev.belljar.vm.code;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.classfile.ClassFileException;
import dev.belljar.vm.classfile.CodeAttribute;
import dev.belljar.vm.classfile.ExceptionHandler;
import dev.belljar.vm.guards.Guard;
import dev.belljar.vm.guards.Guards;
import dev.belljar.vm.metadata.GuestMethod;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Turns a verified method into register code. This class lays out the blocks and handles control flow; {@link Translator}
 * does the rest. Subroutines are inlined, and a synchronized method gets explicit lock instructions.
 */
public final class Decoder {
    /** Keeping to the order of the bytecode lets most blocks fall into the next. */
    private record Pending(Context context, int bci, String stackKinds) implements Comparable<Pending> {
        @Override
        public int compareTo(Pending other) {
            return Integer.compare(bci, other.bci);
        }
    }

    /** A jump whose offset, at {@code operand}, is filled in at the end. */
    private record Jump(int instruction, int operand, Context context, int bci) {}

    private final GuestMethod method;
    private final CodeAttribute code;
    private final CodeBuffer out;
    private final OperandStack stack;
    private final Translator translator;
    private final int lockRegister;
    private final int localCount;
    private final int frameBytes;
    private final boolean[] leaders;
    private final List<Context> contexts = new ArrayList<>(1);
    private final PriorityQueue<Pending> pending = new PriorityQueue<>();
    private final List<Jump> jumps = new ArrayList<>();
    private final @Nullable BitSet countedRuns;
    private final @Nullable FuelCosts fuelCosts;

    private Context context;
    private int bci;

    private Decoder(GuestMethod method) {
        this.method = method;
        code = Objects.requireNonNull(method.info().code());
        lockRegister = method.is(AccessFlags.SYNCHRONIZED) ? code.maxLocals() : -1;
        localCount = Math.max(code.maxLocals(), lockRegister + 1);
        // The spare registers hold an appendix, the copy that a swap makes, or an exception.
        int stackCapacity = code.maxStack() + 2;
        if (localCount + stackCapacity > Character.MAX_VALUE) {
            throw tooLarge();
        }
        frameBytes = (localCount + stackCapacity + 1) * Long.BYTES;
        out = new CodeBuffer(code.length() + 16);
        stack = new OperandStack(out, localCount, stackCapacity);
        translator = new Translator(method, code, out, stack, frameBytes);
        leaders = new boolean[code.length() + 1];
        countedRuns = method.owner().vm().observer().countsBytecodes() ? StraightRuns.startsIn(code) : null;
        fuelCosts = FuelCosts.of(method, code);

        context = new Context(0, null, -1, -1, code.length());
        contexts.add(context);
    }

    public static RegisterCode decode(GuestMethod method) {
        return new Decoder(method).run();
    }

    static ClassFileException tooLarge() {
        return new ClassFileException(
                ClassFileException.VERIFY_ERROR,
                "A method needs over 65,535 registers, 8,190 subroutine calls or 32 MB of code");
    }

    private RegisterCode run() {
        findLeaders();
        emitPrologue();
        pending.add(new Pending(context, 0, ""));
        while (!pending.isEmpty()) {
            decodeFrom(pending.remove());
        }
        patchJumps();
        int unlockHandler = lockRegister < 0 ? -1 : emitUnlockHandler();
        long cost = RegisterCode.costOf(out.position(), frameBytes);
        requireRoom(cost);
        RegisterCode decoded = new RegisterCode(method, out, localCount, frameBytes, handlerPositions(), unlockHandler);
        method.owner().vm().metadata().take(cost);
        return decoded;
    }

    /** The library must be able to run, if only to report the error. */
    private void requireRoom(long bytes) {
        if (!method.owner().vm().metadata().hasRoomFor(bytes)
                && !method.owner().loader().isBoot()) {
            throw new ClassFileException("java/lang/OutOfMemoryError", "Metaspace");
        }
    }

    private void findLeaders() {
        for (int at = 0; at < code.length(); at = code.nextBci(at)) {
            int opcode = code.u1(at);
            if (opcode >= Bytecodes.IFEQ) {
                for (int target : code.jumpTargets(at)) {
                    leaders[target] = true;
                }
                leaders[code.nextBci(at)] |= opcode == Bytecodes.JSR || opcode == Bytecodes.JSR_W;
            }
        }
        for (ExceptionHandler handler : code.handlers()) {
            leaders[handler.startBci()] = true;
            leaders[handler.endBci()] = true;
            leaders[handler.handlerBci()] = true;
        }
    }

    @SuppressWarnings("EnumOrdinal") // Only this build ever reads the instruction.
    private void emitPrologue() {
        out.setOrigin(0, RegisterCode.NO_CONTEXT);
        out.emitImmediate(Ops.ENTER, 0, frameBytes);
        out.addWord(0);
        Guards guards = method.owner().vm().guards();
        Guard guard = guards == null ? null : guards.find(method);
        if (guard != null) {
            out.emit(Ops.GUARD, guard.ordinal(), 0, 0);
        }
        if (countedRuns != null) {
            out.emit(Ops.COUNT, 1, 0, 0);
        }

        if (lockRegister >= 0) {
            if (method.isStatic()) {
                translator.loadConstant('L', method.owner().mirror());
            } else {
                stack.pushAlias('L', 0);
            }
            stack.popInto(lockRegister);
            out.emit(Ops.MONITOR_ENTER, 0, lockRegister, 0);
        }
        if (method.owner().superclass() == null && method.isConstructor()) {
            out.emit(Ops.CHECK_FINALIZER, 0, 0, 0);
        }
    }

    private int emitUnlockHandler() {
        int position = out.position();
        emitUnlock();
        out.emit(Ops.THROW, localCount, 0, 0);
        return position;
    }

    private void emitUnlock() {
        out.startBlock();
        out.setOrigin(bci, RegisterCode.NO_CONTEXT);
        out.emit(Ops.MONITOR_EXIT, 0, lockRegister, 0);
    }

    private void decodeFrom(Pending start) {
        context = start.context;
        bci = start.bci;
        if (context.positions[bci] >= 0) {
            return;
        }
        stack.reset(start.stackKinds);
        startBlock();
        while (decodeInstruction()) {
            bci = code.nextBci(bci);
            if (leaders[bci]) {
                if (context.positions[bci] >= 0) {
                    emitGoto(context, bci);
                    return;
                }
                stack.flush();
                startBlock();
            }
        }
    }

    private void startBlock() {
        context.positions[bci] = out.position();
        out.startBlock();
        List<ExceptionHandler> handlers = code.handlers();
        for (int i = 0; i < handlers.size(); i++) {
            ExceptionHandler handler = handlers.get(i);
            if (handler.covers(bci)) {
                reach(context.ofHandler(handler), handler.handlerBci(), "L");
            }
        }
    }

    private void reach(Context target, int targetBci, String stackKinds) {
        if (target.positions[targetBci] == Context.NOT_REACHED) {
            target.positions[targetBci] = Context.PENDING;
            pending.add(new Pending(target, targetBci, stackKinds));
        }
    }

    /** Returns whether control can pass to the next bytecode. */
    private boolean decodeInstruction() {
        out.setOrigin(bci, context.id);
        if (countedRuns != null && countedRuns.get(bci)) {
            out.emit(Ops.COUNT, 0, 0, 0);
        }
        if (fuelCosts != null) {
            fuelCosts.emit(out, bci);
        }
        int opcode = code.opcode(bci);
        if (Bytecodes.isConditionalBranch(opcode)) {
            decodeBranch(opcode);
            return true;
        }
        switch (opcode) {
            case Bytecodes.GOTO, Bytecodes.GOTO_W -> emitGoto(context, code.branchTarget(bci));
            case Bytecodes.JSR, Bytecodes.JSR_W -> decodeSubroutineCall();
            case Bytecodes.RET -> decodeSubroutineReturn();
            case Bytecodes.TABLESWITCH, Bytecodes.LOOKUPSWITCH -> decodeSwitch(opcode);
            case Bytecodes.IRETURN,
                    Bytecodes.LRETURN,
                    Bytecodes.FRETURN,
                    Bytecodes.DRETURN,
                    Bytecodes.ARETURN,
                    Bytecodes.RETURN -> decodeReturn(opcode);
            case Bytecodes.ATHROW -> out.emit(Ops.THROW, stack.pop(), 0, 0);
            default -> {
                if (contexts.size() > 1
                        && Bytecodes.isLocalStore(opcode)
                        && stack.topKind() >= OperandStack.RETURN_ADDRESS) {
                    contexts.get(stack.topKind() - OperandStack.RETURN_ADDRESS)
                            .returnAddressLocals
                            .set(code.localIndex(bci));
                }
                translator.translate(opcode, bci);
                return true;
            }
        }
        return false;
    }

    private void decodeBranch(int opcode) {
        int op;
        int right = 0;
        int constant = 0;
        if (opcode >= Bytecodes.IFNULL) {
            op = Ops.IF_NULL + opcode - Bytecodes.IFNULL;
        } else if (opcode <= Bytecodes.IFLE) {
            op = Ops.IF_EQ_CONST + opcode - Bytecodes.IFEQ;
        } else if (opcode >= Bytecodes.IF_ACMPEQ) {
            op = Ops.IF_SAME + opcode - Bytecodes.IF_ACMPEQ;
            right = stack.pop();
        } else if (stack.topIsSmallConstant()) {
            op = Ops.IF_EQ_CONST + opcode - Bytecodes.IF_ICMPEQ;
            constant = stack.popConstant();
        } else {
            op = Ops.IF_EQ + opcode - Bytecodes.IF_ICMPEQ;
            right = stack.pop();
        }
        emitBranch(op, stack.pop(), right, constant, context, code.branchTarget(bci));
    }

    private void emitBranch(int op, int left, int right, int constant, Context target, int targetBci) {
        reach(target, targetBci, stack.flush());
        jumps.add(new Jump(out.position(), out.position() + Ops.BRANCH_OFFSET, target, targetBci));
        out.emit(op, left, right, constant);
        out.addWord(0);
    }

    private void emitGoto(Context target, int targetBci) {
        reach(target, targetBci, stack.flush());
        if (target.positions[targetBci] >= 0) {
            emitLoop(target.positions[targetBci]);
        } else {
            jumps.add(new Jump(out.position(), out.position() + Ops.IMMEDIATE, target, targetBci));
            out.emitImmediate(Ops.GOTO, 0, 0);
        }
    }

    private void emitLoop(int headPosition) {
        out.replaceLastOperation(Ops.IADD_CONST, Ops.STEP_AND_LOOP);
        out.emitImmediate(Ops.LOOP, 0, headPosition - out.position());
        out.addWord(0);
    }

    private void decodeSwitch(int opcode) {
        int key = stack.pop();
        String kinds = stack.flush();
        int[] targets = code.jumpTargets(bci);
        int start = out.position();
        out.emitImmediate(
                opcode == Bytecodes.TABLESWITCH ? Ops.TABLE_SWITCH : Ops.LOOKUP_SWITCH, key, targets.length - 1);
        for (int i = 0; i < targets.length; i++) {
            reach(context, targets[i], kinds);
            jumps.add(new Jump(start, out.position() + Integer.BYTES, context, targets[i]));
            out.addWord(i == 0 ? 0 : code.switchKey(bci, i - 1), 0);
        }
    }

    private void decodeReturn(int opcode) {
        if (opcode == Bytecodes.IRETURN) {
            translator.narrowResult();
        }
        int value = opcode == Bytecodes.RETURN ? 0 : stack.pop();
        if (lockRegister >= 0) {
            emitUnlock();
        }
        out.emit(opcode == Bytecodes.RETURN ? Ops.RETURN_VOID : Ops.RETURN, value, 0, 0);
    }

    private void decodeSubroutineCall() {
        if (contexts.size() == RegisterCode.NO_CONTEXT) {
            throw tooLarge();
        }
        int entry = code.branchTarget(bci);
        Context caller = context.outside(entry);
        Context called = null;
        for (Context known : contexts) {
            called = known.caller == caller && known.callBci == bci ? known : called;
        }
        if (called == null) {
            requireRoom(
                    (long) contexts.size() * (code.length() + code.handlers().size()) * Integer.BYTES);
            called = new Context(contexts.size(), caller, bci, entry, code.length());
            contexts.add(called);
        }
        stack.pushConstant((char) (OperandStack.RETURN_ADDRESS + called.id), called.id);
        emitGoto(called, entry);
    }

    /** The address is tested all the same, since going back to the wrong caller could confuse its types. */
    private void decodeSubroutineReturn() {
        int local = code.localIndex(bci);
        Context left = context.returningThrough(local);
        if (left != null) {
            emitBranch(
                    Ops.IF_EQ_CONST,
                    translator.registerOf(local),
                    0,
                    left.id,
                    Objects.requireNonNull(left.caller),
                    code.nextBci(left.callBci));
        }
        out.emit(Ops.BAD_RETURN, 0, 0, 0);
    }

    /** A branch or a case that leads backward goes through a loop instruction of its own. */
    private void patchJumps() {
        for (int i = 0; i < jumps.size(); i++) {
            Jump jump = jumps.get(i);
            int target = jump.context.positions[jump.bci];
            if (target <= jump.instruction) {
                int trampoline = out.position();
                out.setOrigin(jump.bci, RegisterCode.NO_CONTEXT);
                emitLoop(target);
                target = trampoline;
            }
            out.patch(jump.operand, target - jump.instruction);
        }
    }

    private int[][] handlerPositions() {
        List<ExceptionHandler> handlers = code.handlers();
        int[][] positions = new int[contexts.size()][];
        for (int id = 0; id < positions.length; id++) {
            positions[id] = new int[handlers.size()];
            for (int i = 0; i < handlers.size(); i++) {
                positions[id][i] = contexts.get(id)
                        .ofHandler(handlers.get(i))
                        .positions[handlers.get(i).handlerBci()];
            }
        }
        return positions;
    }
}
