package dev.belljar.jit.build;

import dev.belljar.jit.graph.Bailout;
import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.runtime.Helpers;
import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.code.Instructions;
import dev.belljar.vm.code.Ops;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import java.util.Objects;

/** Builds the instructions that go on to the next one. */
final class InstructionBuilder {

    private static final String ELEMENT_KINDS = "IJFDLBCS";
    private static final int[] BYTECODES_WITH_CONSTANT = {
        Bytecodes.IADD, Bytecodes.IMUL, Bytecodes.IAND, Bytecodes.ISHL, Bytecodes.ISHR, Bytecodes.IUSHR
    };

    private final GraphBuilder parts;
    private final Builder builder;

    InstructionBuilder(GraphBuilder parts) {
        this.parts = parts;
        this.builder = parts.builder;
    }

    /** Returns the result, or any value if there is none. An unresolved instruction has never run, so the path ends. */
    Node translate(Frame frame) {
        long pc = frame.pc();
        if (!Instructions.isResolved(pc)) {
            return translateUnresolved(frame, pc);
        }
        int op = Instructions.op(pc);
        if (Ops.isArithmetic(op)) {
            return arithmetic(op, frame, pc);
        }
        if (op >= Ops.IADD_CONST && op <= Ops.IUSHR_CONST) {
            return builder.arithmetic(
                    BYTECODES_WITH_CONSTANT[op - Ops.IADD_CONST],
                    b(frame),
                    builder.integer(Instructions.constantC(pc)));
        }
        if (op >= Ops.GET_BYTE && op <= Ops.GET_SLOW) {
            return parts.objects.getField(poolEntry(frame, GuestField.class), b(frame));
        }
        if (Ops.isArrayLoad(op)) {
            return parts.objects.getElement(ELEMENT_KINDS.charAt(op - Bytecodes.IALOAD), b(frame), c(frame));
        }
        return switch (op) {
            case Ops.MOVE -> b(frame);
            case Ops.CONST_32 -> builder.constant(frame.code.resultKind(frame.position), Instructions.immediate(pc));
            case Ops.CONST_64 ->
                builder.constant(frame.code.resultKind(frame.position), Memory.getLong(pc + Ops.SECOND_WORD));
            case Ops.CALL_STATIC, Ops.CALL_DIRECT, Ops.CALL_VIRTUAL -> parts.calls.translate(op, arguments(frame));
            case Ops.NEW -> parts.objects.newInstance(type(pc));
            case Ops.NEW_ARRAY -> parts.objects.newArray(type(pc), b(frame));
            case Ops.INSTANCE_OF -> parts.types.instanceOf(b(frame), type(pc), frame.profile(builder.dependencies));
            case Ops.ARRAY_LENGTH -> parts.objects.length(parts.exceptions.nonNull(b(frame)));
            default -> {
                translateEffect(op, frame, pc);
                yield builder.integer(0);
            }
        };
    }

    private void translateEffect(int op, Frame frame, long pc) {
        if (op >= Ops.PUT_BOOLEAN && op <= Ops.PUT_SLOW) {
            parts.objects.putField(poolEntry(frame, GuestField.class), b(frame), frame.get(Instructions.a(pc)));
        } else if (Ops.isArrayStore(op)) {
            parts.objects.putElement(
                    ELEMENT_KINDS.charAt(op - Bytecodes.IASTORE), b(frame), c(frame), frame.get(Instructions.a(pc)));
        } else if (op == Ops.CHECK_CAST) {
            parts.types.checkCast(b(frame), type(pc), frame.profile(builder.dependencies));
        } else if (op == Ops.MONITOR_ENTER) {
            builder.add(builder.graph.node(Op.LOCK, 'V', parts.exceptions.nonNull(b(frame))));
        } else if (op == Ops.MONITOR_EXIT) {
            builder.addFallible(builder.graph.node(Op.UNLOCK, 'V', parts.exceptions.nonNull(b(frame))));
        } else if (op == Ops.CHECK_FINALIZER) {
            parts.objects.checkFinalizer(b(frame));
        } else if (op == Ops.FUEL) {
            builder.burnFuel(Instructions.immediate(pc), Instructions.a(pc) != 0);
        } else if (op != Ops.ENTER && op != Ops.PROFILE) {
            throw new Bailout("unknown operation " + op);
        }
    }

    /** A type test that has only met null is unresolved though it has run, and {@code multianewarray} always is. */
    private Node translateUnresolved(Frame frame, long pc) {
        int op = Instructions.op(pc);
        if (op == Ops.CHECK_CAST || op == Ops.INSTANCE_OF) {
            builder.guard(builder.isNonNull(b(frame)).negated());
            return builder.integer(0);
        }
        if (op == Ops.NEW_NESTED_ARRAY
                && frame.code.method().owner().resolvedConstants().get(frame.code.poolIndex(frame.position))
                        instanceof GuestClass type) {
            return parts.objects.newNestedArray(type, arguments(frame));
        }
        throw builder.leave();
    }

    private Node arithmetic(int op, Frame frame, long pc) {
        if (Bytecodes.pops(op).length() == 1) {
            return builder.arithmetic(op, b(frame));
        }
        Node right = frame.get(Instructions.c(pc));
        if (op == Bytecodes.IDIV || op == Bytecodes.IREM || op == Bytecodes.LDIV || op == Bytecodes.LREM) {
            parts.exceptions.check(
                    builder.test(Condition.NE, right, builder.constant(right.kind, 0)), Helpers.DIVISION_BY_ZERO);
        }
        return builder.arithmetic(op, b(frame), right);
    }

    private static Node b(Frame frame) {
        return frame.get(Instructions.b(frame.pc()));
    }

    private static Node c(Frame frame) {
        return frame.get(Instructions.c(frame.pc()));
    }

    private static Node[] arguments(Frame frame) {
        Node[] arguments = new Node[Instructions.b(frame.pc())];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = frame.get(Instructions.argument(frame.pc(), i));
        }
        return arguments;
    }

    private GuestClass type(long pc) {
        return builder.vm.classes().byShape(Memory.getInt(pc + Ops.SECOND_WORD));
    }

    private static <T> T poolEntry(Frame frame, Class<T> type) {
        return type.cast(Objects.requireNonNull(
                frame.code.method().owner().resolvedConstants().get(frame.code.poolIndex(frame.position))));
    }
}
