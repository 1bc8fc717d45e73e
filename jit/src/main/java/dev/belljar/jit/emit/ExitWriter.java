package dev.belljar.jit.emit;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.ExitPoint;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.HostMethod;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.State;
import dev.belljar.jit.runtime.Compilation;
import dev.belljar.jit.runtime.ExitPlan;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/**
 * Writes the stubs that spill an exit's values, and plans what becomes of them. An exit's stub spills the innermost frame
 * and jumps to a stub for its caller, which all exits from that inlined call share.
 */
final class ExitWriter {
    private static final HostMethod EXIT = HostMethod.of(Compilation.class, "exit");

    /** The values that a frame adds to those of its callers. */
    private static final class Stub {
        final Label label = new Label();
        final @Nullable Stub caller;
        final int firstSlot;
        final List<Node> values = new ArrayList<>();
        ExitPlan.@Nullable FramePlan plan;

        Stub(@Nullable Stub caller) {
            this.caller = caller;
            this.firstSlot = caller == null ? 0 : caller.endSlot();
        }

        int endSlot() {
            return firstSlot + values.size();
        }

        int slotOf(Node value) {
            for (Stub stub = this; stub != null; stub = stub.caller) {
                int index = stub.values.indexOf(value);
                if (index >= 0) {
                    return stub.firstSlot + index;
                }
            }
            values.add(value);
            return endSlot() - 1;
        }
    }

    private final Compilation compilation;
    private final Map<ExitPoint, Stub> exits = new LinkedHashMap<>();
    private final Map<State, Stub> callers = new LinkedHashMap<>();
    private int stackBytes;

    ExitWriter(Graph graph, Compilation compilation) {
        this.compilation = compilation;
        for (Block block : graph.blocks) {
            for (Node node : block.nodes) {
                if (node.exit != null && !exits.containsKey(node.exit)) {
                    plan(node.exit);
                }
            }
        }
    }

    /** The most stack that any exit needs. */
    int stackBytes() {
        return stackBytes;
    }

    Label labelOf(Node node) {
        return Objects.requireNonNull(exits.get(node.exit)).label;
    }

    private void plan(ExitPoint exit) {
        Stub stub = stubFor(exit.state);
        Map<Integer, ExitPlan.ObjectPlan> objects = new HashMap<>();
        exit.virtualObjects.forEach((object, fields) -> objects.put(object.id, planObject(stub, object, fields)));
        compilation.addExit(
                new ExitPlan(exit.reason, Objects.requireNonNull(stub.plan), stub.endSlot(), Map.copyOf(objects)));
        exits.put(exit, stub);
        stackBytes = Math.max(stackBytes, Math.max(exit.state.stackBytes(), stub.endSlot() * Long.BYTES));
    }

    private Stub stubFor(State state) {
        Stub caller = state.caller == null ? null : callers.get(state.caller);
        if (caller == null && state.caller != null) {
            caller = stubFor(state.caller);
            callers.put(state.caller, caller);
        }
        Stub stub = new Stub(caller);
        stub.plan = new ExitPlan.FramePlan(
                state.code,
                state.position,
                values(stub, state.registers, state::value),
                caller == null ? null : caller.plan);
        return stub;
    }

    private static ExitPlan.Values values(Stub stub, int[] places, IntFunction<Node> valueAt) {
        ExitPlan.Values values =
                new ExitPlan.Values(places, new ExitPlan.Source[places.length], new long[places.length]);
        for (int i = 0; i < places.length; i++) {
            Node value = valueAt.apply(i).current();
            values.payloads()[i] = value.isConstant() ? value.value : value.virtual ? value.id : stub.slotOf(value);
            values.sources()[i] = value.isConstant()
                    ? ExitPlan.Source.CONSTANT
                    : value.virtual
                            ? ExitPlan.Source.OBJECT
                            : value.kind == 'L' ? ExitPlan.Source.SPILLED_REFERENCE : ExitPlan.Source.SPILLED;
        }
        return values;
    }

    private static ExitPlan.ObjectPlan planObject(Stub stub, Node object, Map<Integer, Node> fields) {
        GuestClass type = object.type();
        int[] offsets = new int[fields.size()];
        StringBuilder kinds = new StringBuilder();
        for (int offset : fields.keySet()) {
            offsets[kinds.length()] = offset;
            kinds.append(type.isArray() ? type.elementType().kind() : kindAt(type, offset));
        }
        ExitPlan.Values values = values(stub, offsets, i -> Objects.requireNonNull(fields.get(offsets[i])));
        return new ExitPlan.ObjectPlan(
                type, type.isArray() ? (int) object.input(0).value : 0, values, kinds.toString());
    }

    private static char kindAt(GuestClass type, int offset) {
        for (GuestClass owner = type; owner != null; owner = owner.superclass()) {
            for (GuestField field : owner.members().allFields()) {
                if (!field.isStatic() && field.offset() == offset) {
                    return field.kind();
                }
            }
        }
        return 'I';
    }

    void write(Assembler out, FuelWriter fuel) {
        Label leave = new Label();
        int number = 0;
        for (Map.Entry<ExitPoint, Stub> exit : exits.entrySet()) {
            Stub stub = exit.getValue();
            out.code.visitLabel(stub.label);
            fuel.pay(exit.getKey().unpaidFuel);
            out.integer(number++);
            spillAndGoOn(out, stub, leave);
        }
        for (Stub stub : callers.values()) {
            if (!stub.values.isEmpty()) {
                out.code.visitLabel(stub.label);
                spillAndGoOn(out, stub, leave);
            }
        }
        if (!exits.isEmpty()) {
            out.code.visitLabel(leave);
            fuel.store(0);
            out.object(compilation, Compilation.class);
            out.env();
            out.frame();
            out.call(EXIT);
            out.code.visitInsn(Opcodes.LRETURN);
        }
    }

    private static void spillAndGoOn(Assembler out, Stub stub, Label leave) {
        out.spill(stub.firstSlot, stub.values);
        Stub next = stub.caller;
        while (next != null && next.values.isEmpty()) {
            next = next.caller;
        }
        out.code.visitJumpInsn(Opcodes.GOTO, next == null ? leave : next.label);
    }
}
