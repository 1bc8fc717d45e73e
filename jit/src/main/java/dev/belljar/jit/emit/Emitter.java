package dev.belljar.jit.emit;

import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.runtime.Compilation;
import dev.belljar.vm.code.Code;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Writes a graph's blocks, in order, as the body of a host method. */
public final class Emitter {
    private static final String GUEST_EXCEPTION = Type.getInternalName(GuestException.class);
    /** A method that calls nothing and needs no more stack than this relies on the slack past the limit. */
    private static final int UNCHECKED_STACK_BYTES = 2048;

    private final Graph graph;
    private final HostClass host;
    private final Schedule schedule;
    private final Assembler out;
    private final FuelWriter fuel;
    private final ExitWriter exits;
    private final SafepointWriter safepoints;
    private final Label[] labels;
    private final List<Block> written = new ArrayList<>();
    private final boolean isLeaf;

    private Emitter(Graph graph, GuestMethod method, boolean entersAtLoop, Compilation compilation) {
        this.graph = graph;
        Vm vm = method.owner().vm();
        int parameters =
                entersAtLoop || method.argumentCount() > Code.MAX_DIRECT_ARGUMENTS ? -1 : method.argumentCount();
        host = new HostClass(method, parameters);
        int fuelLocal = Assembler.FIRST_PARAMETER + 2 * Math.max(0, parameters);
        boolean countsFuel = vm.fuel() != null;
        schedule = new Schedule(graph, Assembler.FIRST_PARAMETER, countsFuel ? fuelLocal + 2 : fuelLocal);
        out = new Assembler(
                host.beginBody(), host, schedule, vm.heap().collector().shapes().baseAddress());
        fuel = new FuelWriter(out, countsFuel, fuelLocal);
        exits = new ExitWriter(graph, compilation);
        safepoints = new SafepointWriter(out, new FrameLayout(graph, schedule), exits, fuel, compilation, vm.methods());
        labels = new Label[graph.blocks.size()];
        Arrays.setAll(labels, _ -> new Label());
        long safepointCount = graph.blocks.stream()
                .flatMap(block -> block.nodes.stream())
                .filter(node -> node.op.isSafepoint())
                .count();
        isLeaf = safepointCount == 1 && !entersAtLoop && safepoints.stackBytes() <= UNCHECKED_STACK_BYTES;
    }

    /** Adds the code's sites and exits to the compilation. */
    public static HostClass emit(Graph graph, GuestMethod method, boolean entersAtLoop, Compilation compilation) {
        return new Emitter(graph, method, entersAtLoop, compilation).run();
    }

    private HostClass run() {
        fuel.load(0);
        graph.blocks.stream().filter(block -> !isDetour(block)).forEach(written::add);
        for (int i = 0; i < written.size(); i++) {
            write(written.get(i), i + 1 < written.size() ? labels[written.get(i + 1).order] : null);
        }
        exits.write(out, fuel);
        host.endBody(out.code, !isLeaf);
        return host;
    }

    /** Whether jumps to the block can go straight to where it leads. */
    private boolean isDetour(Block block) {
        if (block.nodes.size() != 1 || block.predecessors.size() != 1 || isHandler(block)) {
            return false;
        }
        return block.last().op == Op.EXIT
                || (block.last().op == Op.GOTO && movesAfter(block).isEmpty());
    }

    private static boolean isHandler(Block block) {
        Block before = block.predecessors.isEmpty() ? block : block.predecessors.getFirst();
        return before.last().op == Op.CATCH && before.successors.get(1) == block;
    }

    private static Node callBeforeCatch(Block block) {
        return block.nodes.get(block.nodes.size() - 2);
    }

    private Label labelOf(Block block) {
        if (!isDetour(block)) {
            return labels[block.order];
        }
        return block.last().op == Op.EXIT ? exits.labelOf(block.last()) : labelOf(block.successors.getFirst());
    }

    private void write(Block block, @Nullable Label next) {
        out.code.visitLabel(labels[block.order]);
        if (isHandler(block)) {
            out.code.visitInsn(Opcodes.POP);
            fuel.load(callBeforeCatch(block.predecessors.getFirst()).unpaidFuel);
        }
        for (Node node : block.nodes) {
            if (node.op.effect == Op.Effect.ENDS_BLOCK) {
                writeEnd(block, node, next);
            } else if (!schedule.isInline(node)) {
                write(block, node);
            }
        }
    }

    private void write(Block block, Node node) {
        if (node.op == Op.GUARD) {
            out.jumpIf(node.condition().negated(), node, exits.labelOf(node));
        } else if (node.op == Op.CHECK_FUEL) {
            fuel.check(node, exits.labelOf(node));
        } else if (node.op == Op.PAY_FUEL) {
            fuel.pay(node.value);
        } else if (node.op == Op.STAGED_LOOP) {
            StagedLoopWriter.write(host, out, node);
        } else if (node.op.effect == Op.Effect.CALLS) {
            writeCall(block, node);
        } else if (node.op.effect == Op.Effect.MAY_COLLECT) {
            if (!isLeaf) {
                safepoints.writeWithSlowPath(node);
            }
        } else if (node.op != Op.KEEP_ALIVE && !(node.op == Op.PARAMETER && (node.kind == 'L' || node.kind == 'J'))) {
            out.compute(node);
            out.define(node);
        }
    }

    private void writeCall(Block block, Node call) {
        Label start = new Label();
        Label end = new Label();
        boolean caught = block.last().op == Op.CATCH && callBeforeCatch(block) == call;
        if (caught) {
            out.code.visitTryCatchBlock(start, end, labels[block.successors.get(1).order], GUEST_EXCEPTION);
            out.code.visitLabel(start);
        }
        safepoints.writeCall(call);
        if (caught) {
            out.code.visitLabel(end);
        }
    }

    private void writeEnd(Block block, Node last, @Nullable Label next) {
        switch (last.op) {
            case GOTO, CATCH -> {
                writeMoves(block);
                jump(labelOf(block.successors.getFirst()), next);
            }
            case IF -> {
                boolean inverted = labelOf(block.successors.get(0)) == next;
                out.jumpIf(
                        inverted ? last.condition().negated() : last.condition(),
                        last,
                        labelOf(block.successors.get(inverted ? 1 : 0)));
                jump(labelOf(block.successors.get(inverted ? 0 : 1)), next);
            }
            case SWITCH -> writeSwitch(block, last);
            case RETURN -> {
                fuel.store(last.unpaidFuel);
                out.pushAsSlot(last.input(0));
                out.code.visitInsn(Opcodes.LRETURN);
            }
            case THROW -> {
                fuel.store(last.unpaidFuel);
                out.code.visitFieldInsn(
                        Opcodes.GETSTATIC, GUEST_EXCEPTION, "PENDING", Type.getDescriptor(GuestException.class));
                out.code.visitInsn(Opcodes.ATHROW);
            }
            default -> jump(exits.labelOf(last), next);
        }
    }

    private void jump(Label target, @Nullable Label next) {
        if (target != next) {
            out.code.visitJumpInsn(Opcodes.GOTO, target);
        }
    }

    private List<Node> movesAfter(Block block) {
        Block successor = block.successors.getFirst();
        int way = successor.predecessors.indexOf(block);
        return successor.phis.stream().filter(phi -> phi.input(way) != phi).toList();
    }

    /** Passing all values through the operand stack makes the moves simultaneous. */
    private void writeMoves(Block block) {
        List<Node> phis = movesAfter(block);
        int way = block.successors.getFirst().predecessors.indexOf(block);
        phis.forEach(phi -> out.push(phi.input(way)));
        phis.reversed().forEach(out::define);
    }

    private void writeSwitch(Block block, Node last) {
        int[] keys = last.data(int[][].class)[0];
        int[] ways = last.data(int[][].class)[1];
        Label otherwise = labelOf(block.successors.getFirst());
        long range = keys.length == 0 ? 0 : (long) keys[keys.length - 1] - keys[0] + 1;
        boolean dense = range > 0 && range <= 4L * keys.length;
        Label[] targets = new Label[dense ? (int) range : keys.length];
        Arrays.fill(targets, otherwise);
        for (int i = 0; i < keys.length; i++) {
            targets[dense ? keys[i] - keys[0] : i] = labelOf(block.successors.get(ways[i]));
        }
        out.push(last.input(0));
        if (dense) {
            out.code.visitTableSwitchInsn(keys[0], keys[keys.length - 1], otherwise, targets);
        } else {
            out.code.visitLookupSwitchInsn(otherwise, keys, targets);
        }
    }
}
