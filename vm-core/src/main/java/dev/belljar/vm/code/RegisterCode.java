package dev.belljar.vm.code;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.vm.classfile.CodeAttribute;
import dev.belljar.vm.classfile.ExceptionHandler;
import dev.belljar.vm.guards.Guard;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.linking.FailedResolution;
import dev.belljar.vm.linking.LinkedCall;
import dev.belljar.vm.metadata.GuestMethod;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One decoded method. A <em>position</em> is a byte offset into its code. Its frame holds the arguments, the other
 * locals, the operand stack and the {@link SiteWord}, one slot each.
 */
public final class RegisterCode {
    /** Marks an instruction that has thrown, or whose compiled form has had to give up. */
    public static final int FAILED = 1;
    /** Marks the start of a handler that has caught something. */
    public static final int CAUGHT = 2;

    static final String RESULT_KINDS = "VIJFDL";
    static final int KIND_SHIFT = 16;
    static final int CONTEXT_SHIFT = 19;
    /** The context of the instructions that take and drop a synchronized method's lock, which no handler covers. */
    static final int NO_CONTEXT = (1 << Integer.SIZE - CONTEXT_SHIFT) - 1;

    /** A place that may catch an exception, which it expects in the first stack register. Type 0 catches all. */
    public record Handler(int catchTypeIndex, int position) {}

    /** All that decoding finds out besides the instructions. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Outline(
            int[] origins,
            BitSet blockStarts,
            int localCount,
            int frameBytes,
            int[][] handlerPositions,
            int unlockHandlerPosition) {}

    private final GuestMethod method;
    private final long address;
    private final int localCount;
    private final int frameBytes;
    /** For each word: bytecode index, result kind and subroutine context. */
    private final int[] origins;

    private final BitSet blockStarts;
    /** For each context, where each row of the exception table leads. */
    private final int[][] handlerPositions;

    private final int unlockHandlerPosition;
    private final @Nullable Guard guard;
    private byte @Nullable [] marks;
    private @Nullable Map<Integer, Object> linkedCalls;
    private @Nullable RegisterFlow flow;

    RegisterCode(
            GuestMethod method,
            CodeBuffer buffer,
            int localCount,
            int frameBytes,
            int[][] handlerPositions,
            int unlockHandlerPosition) {
        this(
                method,
                buffer.copyTo(method.owner().vm().codeArena(), method.id()),
                new Outline(
                        buffer.origins(),
                        buffer.blockStarts(),
                        localCount,
                        frameBytes,
                        handlerPositions,
                        unlockHandlerPosition));
    }

    /** For instructions that are in the arena already. */
    public RegisterCode(GuestMethod method, long address, Outline outline) {
        this.method = method;
        this.address = address;
        this.origins = outline.origins();
        this.blockStarts = outline.blockStarts();
        this.localCount = outline.localCount();
        this.frameBytes = outline.frameBytes();
        this.handlerPositions = outline.handlerPositions();
        this.unlockHandlerPosition = outline.unlockHandlerPosition();
        long second = address + Instructions.length(address);
        this.guard = Instructions.op(second) == Ops.GUARD ? Guard.values()[Instructions.a(second)] : null;
    }

    public Outline outline() {
        return new Outline(origins, blockStarts, localCount, frameBytes, handlerPositions, unlockHandlerPosition);
    }

    /** An estimate of the memory that a method takes, with the table of its registers' kinds in each block. */
    static long costOf(long lengthBytes, long frameBytes) {
        return 2 * lengthBytes + lengthBytes / Long.BYTES * frameBytes / Long.BYTES / 2;
    }

    public GuestMethod method() {
        return method;
    }

    public CodeAttribute bytecode() {
        return Objects.requireNonNull(method.info().code());
    }

    public long address() {
        return address;
    }

    public int lengthBytes() {
        return origins.length * Long.BYTES;
    }

    public int positionOf(long pc) {
        return (int) (pc - address);
    }

    public int frameBytes() {
        return frameBytes;
    }

    public int registerCount() {
        return frameBytes / Long.BYTES - 1;
    }

    /** The registers below this one are locals. */
    public int firstStackRegister() {
        return localCount;
    }

    public int bci(int position) {
        return (char) origins[position >> 3];
    }

    /** The constant pool entry of the bytecode that an instruction came from. */
    public int poolIndex(int position) {
        return bytecode().poolIndex(bci(position));
    }

    /** The opcode of the bytecode that an instruction came from. */
    public int opcode(int position) {
        return bytecode().opcode(bci(position));
    }

    /** One of {@code IJFDL}, or {@code V} if the instruction has no result. */
    public char resultKind(int position) {
        return RESULT_KINDS.charAt(origins[position >> 3] >> KIND_SHIFT & 7);
    }

    /** Whether a jump or a handler leads here, or the handlers that apply change here. */
    boolean startsBlock(int position) {
        return blockStarts.get(position >> 3);
    }

    /** The check that runs before the method, if it has one. */
    public @Nullable Guard guard() {
        return guard;
    }

    /** A guarded method shows none, so that no compiler inlines it. */
    public int invocations() {
        return guard != null ? 0 : Memory.getInt(address + Ops.COUNTER);
    }

    /** If a loop's back edge is at this position, makes the interpreter report it the next time round. */
    public void reportLoopSoon(int position) {
        long counter = address + position + Ops.COUNTER;
        if (Instructions.op(address + position) == Ops.LOOP) {
            Memory.putInt(counter, Memory.getInt(counter) | (MethodCompiler.ITERATIONS_PER_REPORT - 1));
        }
    }

    /** In the order in which they are tried. */
    public List<Handler> handlersAt(int position) {
        int context = origins[position >> 3] >>> CONTEXT_SHIFT;
        List<ExceptionHandler> table = bytecode().handlers();
        if (context == NO_CONTEXT || (table.isEmpty() && unlockHandlerPosition < 0)) {
            return List.of();
        }
        List<Handler> handlers = new ArrayList<>();
        for (int i = 0; i < table.size(); i++) {
            if (table.get(i).covers(bci(position))) {
                handlers.add(new Handler(table.get(i).catchTypeIndex(), handlerPositions[context][i]));
            }
        }
        if (unlockHandlerPosition >= 0) {
            handlers.add(new Handler(0, unlockHandlerPosition));
        }
        return handlers;
    }

    /** Marks are hints, so one may be lost in a race. */
    public void mark(int position, int mark) {
        byte[] all = marks != null ? marks : new byte[origins.length];
        all[position >> 3] |= (byte) mark;
        marks = all;
    }

    public boolean isMarked(int position, int mark) {
        byte[] all = marks;
        return all != null && (all[position >> 3] & mark) != 0;
    }

    /** The {@link LinkedCall} or {@link FailedResolution} of the bytecode at this position, if it has been linked. */
    public synchronized @Nullable Object linkedCall(int position) {
        return linkedCalls == null ? null : linkedCalls.get(bci(position));
    }

    /** Returns the outcome that was recorded first. */
    public synchronized Object recordLinkedCall(int position, Object outcome) {
        if (linkedCalls == null) {
            linkedCalls = new HashMap<>();
        }
        Object earlier = linkedCalls.putIfAbsent(bci(position), outcome);
        return earlier != null ? earlier : outcome;
    }

    public synchronized RegisterFlow flow() {
        if (flow == null) {
            flow = new RegisterFlow(this);
        }
        return flow;
    }

    /** Makes the counters, branch flags and class rows read as if the method had never run. */
    public void clearProfile() {
        for (long pc = address; pc < address + lengthBytes(); pc += Instructions.length(pc)) {
            int op = Instructions.op(pc);
            if (op == Ops.ENTER || op == Ops.LOOP) {
                Memory.putInt(pc + Ops.COUNTER, 0);
            } else if (op == Ops.PROFILE) {
                Memory.UNSAFE.setMemory(pc + Ops.IMMEDIATE, Ops.PROFILE_BYTES - Ops.IMMEDIATE, (byte) 0);
            } else if (Ops.hasArguments(op)) {
                Memory.putInt(pc + Ops.CALL_COUNTER, 0);
            } else if (Ops.isBranch(op)) {
                Memory.putByte(pc + Ops.BRANCH_TAKEN, (byte) 0);
                Memory.putByte(pc + Ops.BRANCH_NOT_TAKEN, (byte) 0);
            } else if (Ops.isSwitch(op)) {
                for (long offset = pc + 12; offset < pc + Instructions.length(pc); offset += 8) {
                    Memory.putInt(offset, Memory.getInt(offset) & ~Ops.CASE_TAKEN);
                }
            }
        }
    }

    /** Empties the profile rows that name any of these shapes, which are about to be reused. */
    public void forgetShapes(BitSet shapeIds) {
        forgetShapes(address, lengthBytes(), shapeIds);
    }

    public static void forgetShapes(long address, int lengthBytes, BitSet shapeIds) {
        for (long pc = address; pc < address + lengthBytes; pc += Instructions.length(pc)) {
            for (long row = pc + 8; Instructions.op(pc) == Ops.PROFILE && row < pc + Ops.PROFILE_BYTES; row += 8) {
                if (shapeIds.get(Memory.getInt(row) >>> ObjectLayout.SHAPE_SHIFT)) {
                    Memory.putLong(row, 0);
                }
            }
        }
    }
}
