package dev.belljar.jit.emit;

import dev.belljar.jit.graph.Access;
import dev.belljar.jit.graph.HostMethod;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.StagedLoop;
import dev.belljar.jit.runtime.Helpers;
import dev.belljar.jit.runtime.Staging;
import dev.belljar.vm.heap.Memory;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import jdk.internal.misc.Unsafe;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Writes a {@link StagedLoop} as a host method of its own:
 *
 * <pre>
 * target = the address of the first store; length = a chunk that no rival load looks back into
 * if (length is worthwhile) for (; from &lt; end; from = stop) {
 *     for (counter = from, stop = min(from + length, end); counter &lt; stop; counter++) buffer[counter - from] = value
 *     target = flush(buffer, target, stop - from)
 * }
 * return from
 * </pre>
 */
final class StagedLoopWriter implements Locals {
    private static final HostMethod BUFFER = HostMethod.of(Staging.class, "buffer");
    private static final HostMethod SAFE_LENGTH = HostMethod.of(Staging.class, "safeLength");
    private static final HostMethod FLUSH = HostMethod.of(Staging.class, "flush");
    private static final int FROM = 0;
    private static final int END = 1;
    private static final int FIRST_INVARIANT = 2;

    private final Map<Node, Integer> locals = new HashMap<>();
    private final StagedLoop loop;
    private final Access access;
    private final String descriptor;
    private final int counter;
    private final int stop;
    private final int length;
    private final int buffer;
    private final int target;

    private StagedLoopWriter(Node staged) {
        loop = staged.data(StagedLoop.class);
        access = loop.store().access();
        StringBuilder parameters = new StringBuilder("(II");
        int next = FIRST_INVARIANT;
        for (int i = FIRST_INVARIANT; i < staged.inputCount(); i++) {
            Type type = Assembler.typeOf(staged.input(i).kind);
            parameters.append(type);
            locals.put(staged.input(i), next);
            next += type.getSize();
        }
        descriptor = parameters + ")I";
        counter = next++;
        stop = next++;
        length = next++;
        buffer = next++;
        target = next;
        locals.put(loop.counter(), counter);
    }

    /** Writes the method, and the call that gives the node its value. */
    static void write(HostClass host, Assembler caller, Node staged) {
        StagedLoopWriter writer = new StagedLoopWriter(staged);
        writer.writeMethod(caller.forMethod(host.beginHelper(staged.id, writer.descriptor), writer));

        Label tooShort = new Label();
        caller.push(staged.input(FROM));
        caller.push(staged.input(END));
        caller.push(staged.input(FROM));
        caller.code.visitInsn(Opcodes.ISUB);
        caller.integer(Staging.MIN_LENGTH);
        caller.code.visitJumpInsn(Opcodes.IF_ICMPLT, tooShort);
        caller.code.visitInsn(Opcodes.POP);
        caller.pushInputs(staged);
        host.callHelper(caller.code, staged.id, writer.descriptor);
        caller.code.visitLabel(tooShort);
        caller.define(staged);
    }

    @Override
    public boolean isInline(Node value) {
        return !locals.containsKey(value);
    }

    @Override
    public int localOf(Node value) {
        return Objects.requireNonNull(locals.get(value));
    }

    private void writeMethod(Assembler out) {
        MethodVisitor code = out.code;
        Label nextChunk = new Label();
        Label done = new Label();
        measureChunks(out);
        code.visitVarInsn(Opcodes.ILOAD, length);
        out.integer(Staging.MIN_LENGTH);
        code.visitJumpInsn(Opcodes.IF_ICMPLT, done);
        fetchBuffer(out);

        code.visitLabel(nextChunk);
        jumpUnlessBelow(code, FROM, END, done);
        fillChunk(out);
        flushChunk(out);
        code.visitJumpInsn(Opcodes.GOTO, nextChunk);

        code.visitLabel(done);
        code.visitVarInsn(Opcodes.ILOAD, FROM);
        code.visitInsn(Opcodes.IRETURN);
        HostClass.end(code);
    }

    private void measureChunks(Assembler out) {
        copy(out.code, FROM, counter);
        out.address(loop.store());
        out.code.visitVarInsn(Opcodes.LSTORE, target);
        out.integer(Staging.CHUNK_BYTES >> access.indexShift());
        for (Node rival : loop.rivals()) {
            out.code.visitVarInsn(Opcodes.LLOAD, target);
            out.address(rival);
            out.integer(access.indexShift());
            out.call(SAFE_LENGTH);
        }
        out.code.visitVarInsn(Opcodes.ISTORE, length);
    }

    /** The host keeps the buffer apart from raw memory only if it knows its type, and that it is not null. */
    private void fetchBuffer(Assembler out) {
        out.integer(access.kind());
        out.call(BUFFER);
        out.code.visitTypeInsn(Opcodes.CHECKCAST, "[" + access.kind());
        out.code.visitInsn(Opcodes.DUP);
        out.code.visitVarInsn(Opcodes.ASTORE, buffer);
        out.code.visitInsn(Opcodes.ARRAYLENGTH);
        out.code.visitInsn(Opcodes.POP);
    }

    private void fillChunk(Assembler out) {
        MethodVisitor code = out.code;
        Label next = new Label();
        Label full = new Label();
        code.visitVarInsn(Opcodes.ILOAD, FROM);
        code.visitVarInsn(Opcodes.ILOAD, length);
        code.visitInsn(Opcodes.IADD);
        code.visitVarInsn(Opcodes.ILOAD, END);
        out.call(Helpers.MIN);
        storeWithinCap(out, stop);
        code.visitVarInsn(Opcodes.ILOAD, FROM);
        storeWithinCap(out, counter);

        code.visitLabel(next);
        jumpUnlessBelow(code, counter, stop, full);
        out.object(Memory.UNSAFE, Unsafe.class);
        code.visitVarInsn(Opcodes.ALOAD, buffer);
        out.wide(Staging.startOf(access.kind()));
        pushInBytes(out, FROM);
        code.visitInsn(Opcodes.LSUB);
        pushInBytes(out, counter);
        code.visitInsn(Opcodes.LADD);
        out.push(loop.store().lastInput());
        out.put(access);
        code.visitIincInsn(counter, 1);
        code.visitJumpInsn(Opcodes.GOTO, next);
        code.visitLabel(full);
    }

    private void flushChunk(Assembler out) {
        MethodVisitor code = out.code;
        code.visitVarInsn(Opcodes.ALOAD, buffer);
        out.wide(Staging.startOf(access.kind()));
        code.visitVarInsn(Opcodes.LLOAD, target);
        code.visitVarInsn(Opcodes.ILOAD, stop);
        code.visitVarInsn(Opcodes.ILOAD, FROM);
        code.visitInsn(Opcodes.ISUB);
        out.integer(access.indexShift());
        out.call(FLUSH);
        code.visitVarInsn(Opcodes.LSTORE, target);
        copy(code, stop, FROM);
    }

    private void storeWithinCap(Assembler out, int local) {
        out.integer(loop.cap());
        out.call(Helpers.WITHIN);
        out.code.visitVarInsn(Opcodes.ISTORE, local);
    }

    private void pushInBytes(Assembler out, int index) {
        out.code.visitVarInsn(Opcodes.ILOAD, index);
        out.code.visitInsn(Opcodes.I2L);
        out.integer(access.indexShift());
        out.code.visitInsn(Opcodes.LSHL);
    }

    private static void copy(MethodVisitor code, int from, int to) {
        code.visitVarInsn(Opcodes.ILOAD, from);
        code.visitVarInsn(Opcodes.ISTORE, to);
    }

    private static void jumpUnlessBelow(MethodVisitor code, int left, int right, Label target) {
        code.visitVarInsn(Opcodes.ILOAD, left);
        code.visitVarInsn(Opcodes.ILOAD, right);
        code.visitJumpInsn(Opcodes.IF_ICMPGE, target);
    }
}
