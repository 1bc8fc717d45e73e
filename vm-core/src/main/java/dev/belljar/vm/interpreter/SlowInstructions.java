package dev.belljar.vm.interpreter;

import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.classfile.ClassFileException;
import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.code.Instructions;
import dev.belljar.vm.code.Ops;
import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.guards.Guards;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.linking.Dispatch;
import dev.belljar.vm.linking.Resolver;
import dev.belljar.vm.metadata.ClassTable;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.Objects;
import jdk.internal.misc.Unsafe;

/** What the {@link Loop} leaves undone: errors, resolution, allocation that may collect, locks and volatile fields. */
final class SlowInstructions {
    private SlowInstructions() {}

    static void execute(GuestThread thread, RegisterCode code, long fp, long pc) {
        int op = Instructions.op(pc);
        long a = fp + (long) Instructions.a(pc) * Long.BYTES;
        long b = fp + (long) Instructions.b(pc) * Long.BYTES;
        Vm vm = thread.vm();
        switch (op) {
            case Ops.CONST_64 -> Memory.putLong(a, Quickening.constant(thread, code, pc));
            case Ops.THROW -> throw Throwables.raise(thread, nonNull(thread, a));
            case Ops.NEW -> {
                GuestClass type = Quickening.instanceClass(thread, code, pc);
                Memory.putLong(a, vm.heap().newInstance(thread, type));
            }
            case Ops.NEW_ARRAY ->
                Memory.putLong(
                        a, vm.heap().newArray(thread, Quickening.arrayClass(thread, code, pc), Memory.getInt(b)));
            case Ops.NEW_NESTED_ARRAY -> Memory.putLong(a, newNestedArray(thread, code, fp, pc));
            case Ops.CHECK_CAST -> checkCast(thread, code, pc, Memory.getLong(b));
            case Ops.INSTANCE_OF ->
                Memory.putLong(
                        a,
                        Memory.getLong(b) != 0
                                        && Quickening.testedClass(thread, code, pc)
                                                .isInstance(Memory.getLong(b))
                                ? 1
                                : 0);
            case Ops.ARRAY_LENGTH -> throw Throwables.nullPointer(thread);
            case Ops.MONITOR_ENTER -> vm.monitors().enter(thread, nonNull(thread, b));
            case Ops.MONITOR_EXIT -> vm.monitors().exit(thread, nonNull(thread, b));
            case Ops.CHECK_FINALIZER ->
                Calls.invokeStatic(
                        thread, "java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V", Memory.getLong(b));
            case Ops.COUNT ->
                vm.observer().reached(code.method(), code.bci(code.positionOf(pc)), Instructions.a(pc) != 0);
            case Ops.FUEL -> Objects.requireNonNull(vm.fuel()).burn(thread, Instructions.immediate(pc));
            case Ops.GUARD -> {
                Guards guards = vm.guards();
                if (guards != null) {
                    guards.check(thread, Objects.requireNonNull(code.guard()), fp);
                }
            }
            case Ops.BAD_RETURN ->
                throw Throwables.create(
                        thread, ClassFileException.VERIFY_ERROR, "Ambiguous subroutine return in " + code.method());
            case Bytecodes.IDIV, Bytecodes.IREM, Bytecodes.LDIV, Bytecodes.LREM ->
                throw Throwables.divisionByZero(thread);
            case Bytecodes.FREM, Bytecodes.DREM -> remainder(op, a, b, fp + (long) Instructions.c(pc) * Long.BYTES);
            default -> {
                if (op >= Ops.GET_BYTE && op <= Ops.PUT_SLOW) {
                    accessField(thread, Quickening.field(thread, code, pc), op <= Ops.GET_SLOW, a, b);
                } else {
                    checkArrayAccess(
                            thread, a, nonNull(thread, b), Memory.getInt(fp + (long) Instructions.c(pc) * Long.BYTES));
                }
            }
        }
    }

    /** The host makes a call for these, which would cost the loop its registers. */
    private static void remainder(int op, long a, long b, long c) {
        Unsafe u = Memory.UNSAFE;
        if (op == Bytecodes.FREM) {
            u.putFloat(a, u.getFloat(b) % u.getFloat(c));
        } else {
            u.putDouble(a, u.getDouble(b) % u.getDouble(c));
        }
    }

    private static @Ref long nonNull(GuestThread thread, long slot) {
        long reference = Memory.getLong(slot);
        if (reference == 0) {
            throw Throwables.nullPointer(thread);
        }
        return reference;
    }

    private static void accessField(
            GuestThread thread, GuestField field, boolean reads, long valueSlot, long baseSlot) {
        if (reads) {
            Memory.putLong(valueSlot, field.get(nonNull(thread, baseSlot)));
        } else {
            field.set(thread, nonNull(thread, baseSlot), Memory.getLong(valueSlot));
        }
    }

    /** Only a store of a reference can stop the loop and still succeed. */
    private static void checkArrayAccess(GuestThread thread, long valueSlot, @Ref long array, int index) {
        if (!FastPaths.hasElement(array, index)) {
            throw Throwables.indexOutOfBounds(thread, index, GuestArrays.length(array));
        }
        long value = Memory.getLong(valueSlot);
        ClassTable classes = thread.vm().classes();
        if (!classes.of(array).elementType().isInstance(value)) {
            throw Throwables.arrayStore(thread, value);
        }
        GuestArrays.setReference(thread, array, index, value);
    }

    private static void checkCast(GuestThread thread, RegisterCode code, long pc, @Ref long object) {
        if (object != 0) {
            GuestClass type = Quickening.testedClass(thread, code, pc);
            if (!type.isInstance(object)) {
                GuestClass actual = thread.vm().classes().of(object);
                throw code.opcode(code.positionOf(pc)) == Bytecodes.INVOKESPECIAL
                        ? Throwables.create(
                                thread,
                                "java/lang/IllegalAccessError",
                                "Receiver class " + actual + " must be the current class or a subtype of interface "
                                        + type)
                        : Throwables.classCast(thread, actual, type);
            }
        }
    }

    private static @Ref long newNestedArray(GuestThread thread, RegisterCode code, long fp, long pc) {
        GuestClass type = Resolver.resolveClass(thread, code.method().owner(), code.poolIndex(code.positionOf(pc)));
        int[] lengths = new int[Instructions.b(pc)];
        for (int i = 0; i < lengths.length; i++) {
            lengths[i] = Memory.getInt(fp + (long) Instructions.argument(pc, i) * Long.BYTES);
        }
        return GuestArrays.newNested(thread, type, lengths);
    }

    /** The method that a call instruction runs this time. */
    static GuestMethod callTarget(GuestThread thread, RegisterCode code, long fp, long pc) {
        GuestMethod method = Quickening.calledMethod(thread, code, pc);
        if (method.isStatic()) {
            return method;
        }
        long receiver = nonNull(thread, fp + (long) Instructions.argument(pc, 0) * Long.BYTES);
        return Instructions.op(pc) == Ops.CALL_VIRTUAL
                ? Dispatch.select(thread, thread.vm().classes().of(receiver), method)
                : method;
    }
}
