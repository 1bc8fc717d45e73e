package dev.belljar.jit.emit;

import dev.belljar.jit.graph.HostMethod;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.runtime.Inlined;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/** Keeps the thread's share of fuel in a host local, and in its block only while other code runs. Writes nothing if fuel is not counted. */
final class FuelWriter {
    private static final HostMethod LOAD = HostMethod.of(Inlined.class, "fuel");
    private static final HostMethod STORE = HostMethod.of(Inlined.class, "setFuel");

    private final Assembler out;
    private final boolean counts;
    private final int local;

    FuelWriter(Assembler out, boolean counts, int local) {
        this.out = out;
        this.counts = counts;
        this.local = local;
    }

    void load(int unpaid) {
        if (counts) {
            out.env();
            out.call(LOAD);
            out.add(unpaid);
            out.code.visitVarInsn(Opcodes.LSTORE, local);
        }
    }

    void store(int unpaid) {
        if (counts) {
            out.env();
            pushLess(unpaid);
            out.call(STORE);
        }
    }

    void pay(long amount) {
        if (amount != 0) {
            pushLess(amount);
            out.code.visitVarInsn(Opcodes.LSTORE, local);
        }
    }

    void check(Node check, Label exit) {
        pushLess(0);
        out.wide(check.value);
        if (check.inputCount() > 0) {
            out.pushInputs(check);
            out.code.visitInsn(Opcodes.LADD);
        }
        out.code.visitInsn(Opcodes.LCMP);
        out.code.visitJumpInsn(Opcodes.IFLT, exit);
    }

    private void pushLess(long amount) {
        out.code.visitVarInsn(Opcodes.LLOAD, local);
        out.add(-amount);
    }
}
