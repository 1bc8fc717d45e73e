package dev.belljar.jit.build;

import dev.belljar.jit.graph.Bailout;
import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.ExitReason;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.vm.code.Instructions;
import dev.belljar.vm.code.Ops;
import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.code.RegisterFlow;
import dev.belljar.vm.heap.Memory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Parses one activation of a method, block by block. It follows only the paths that the profile has seen. */
final class MethodParser {
    private record Edge(Block from, @Nullable Node[] registers) {}

    private record OpenLoop(Block header, Map<Integer, Node> phisByRegister) {}

    private static final int MAX_ROUNDS = 6;

    private final GraphBuilder parts;
    private final Builder builder;
    private final RegisterCode code;
    private final RegisterFlow flow;
    private final BlockOrder order;
    private final Frame frame;
    private final Map<RegisterFlow.Block, List<Edge>> incoming = new HashMap<>();
    private final Map<RegisterFlow.Block, OpenLoop> loops = new HashMap<>();
    private final Join returns;

    MethodParser(GraphBuilder parts, RegisterCode code, @Nullable Frame caller, double frequency) {
        this.parts = parts;
        this.builder = parts.builder;
        this.code = code;
        this.flow = code.flow();
        this.order = parts.orderOf(code);
        this.frame = new Frame(this, code, caller, frequency);
        this.returns = new Join(builder);
    }

    Frame frame() {
        return frame;
    }

    /** Parses from a block with the frame's registers as they are, and goes on where the method returns. */
    Node parseFrom(RegisterFlow.Block start) {
        incoming.put(start, new ArrayList<>(List.of(new Edge(builder.suspend(), frame.registers))));
        for (int round = 0; !incoming.isEmpty(); round++) {
            if (round == MAX_ROUNDS) {
                throw new Bailout("the loops of " + code.method() + " have too many entries");
            }
            parseReachedBlocks();
        }
        return returns.finish();
    }

    private void parseReachedBlocks() {
        for (RegisterFlow.Block block : order.blocks) {
            List<Edge> edges = incoming.remove(block);
            if (edges != null) {
                builder.dependencies.poll();
                builder.setFrame(frame);
                try {
                    enter(block, edges);
                    parse(block);
                } catch (PathEnded ended) {
                    // The rest of the block cannot be reached.
                }
            }
        }
    }

    private void enter(RegisterFlow.Block block, List<Edge> edges) {
        frame.block = block;
        frame.position = block.start();
        List<Block> sources = new ArrayList<>();
        for (Edge edge : edges) {
            sources.add(edge.from);
        }
        builder.join(sources);
        frame.registers = new Node[code.registerCount()];
        for (int register = block.liveIn.nextSetBit(0);
                register >= 0;
                register = block.liveIn.nextSetBit(register + 1)) {
            List<Node> values = new ArrayList<>(edges.size());
            for (Edge edge : edges) {
                values.add(Objects.requireNonNull(edge.registers[register]));
            }
            frame.registers[register] = builder.merge(values);
        }
        BitSet written = order.writtenByLoopAt(block);
        if (written != null) {
            openLoop(block, written);
        }
    }

    private void openLoop(RegisterFlow.Block head, BitSet written) {
        Graph graph = builder.graph;
        builder.add(graph.node(Op.LOOP_ENTRY, 'V')).exit =
                builder.newExit(frame.stateAt(head.start(), head.liveIn, frame.registers), ExitReason.UNEXPECTED);
        OpenLoop loop = new OpenLoop(builder.openLoop(), new TreeMap<>());
        for (int register = written.nextSetBit(0); register >= 0; register = written.nextSetBit(register + 1)) {
            if (head.liveIn.get(register)) {
                Node phi = loop.header.addPhi(graph.node(Op.PHI, frame.get(register).kind, frame.get(register)));
                loop.phisByRegister.put(register, phi);
                frame.registers[register] = phi;
            }
        }
        loops.put(head, loop);
        frame.resumePosition = head.start();
        frame.liveBefore = head.liveIn;
        builder.add(graph.node(Op.POLL, 'V')).exit = parts.bets.loopsAreUndisturbed() ? builder.exitPoint() : null;
    }

    /** Ends the current path with a jump to one of this method's blocks. */
    void jump(RegisterFlow.Block target, @Nullable Node[] registers) {
        boolean goesBack = order.isBackEdge(frame.block, target);
        OpenLoop loop = goesBack ? loops.get(target) : null;
        if (loop != null && loop.header.dominates(builder.block())) {
            loop.phisByRegister.forEach((register, phi) -> phi.addInput(Objects.requireNonNull(registers[register])));
            builder.jump(builder.suspend(), loop.header);
        } else if (goesBack && loop == null && frame.caller == null && parts.entersAtLoop()) {
            int resume = Instructions.op(frame.pc()) == Ops.LOOP ? frame.position : target.start();
            builder.exit(builder.newExit(frame.stateAt(resume, target.liveIn, registers), ExitReason.OUTER_LOOP));
        } else {
            // If this edge goes back, its loop was entered from the side. The next round parses it from its head alone.
            incoming.computeIfAbsent(target, _ -> new ArrayList<>(2)).add(new Edge(builder.suspend(), registers));
        }
    }

    private void parse(RegisterFlow.Block block) {
        BitSet[] live = flow.liveness(block);
        boolean profiled = false;
        for (int i = 0; i < block.positions.length; i++) {
            frame.position = block.positions[i];
            frame.liveAfter = live[i + 1];
            if (!profiled) {
                frame.resumePosition = frame.position;
                frame.liveBefore = live[i];
            }
            long pc = frame.pc();
            int op = Instructions.op(pc);
            profiled = op == Ops.PROFILE;
            if (Ops.isBranch(op)) {
                parseBranch(op, pc);
                return;
            }
            if (!Ops.fallsThrough(op)) {
                parseEnd(op, pc);
                return;
            }
            Node result = parts.instructions.translate(frame);
            if (code.resultKind(frame.position) != 'V') {
                frame.registers[Instructions.a(pc)] = result;
            }
        }
        jump(block.successors.getFirst(), frame.registers);
    }

    private void parseBranch(int op, long pc) {
        Node left = frame.get(Instructions.a(pc));
        Test test;
        if (op <= Ops.IF_LE) {
            test = builder.test(Condition.ofIndex(op - Ops.IF_EQ), left, frame.get(Instructions.b(pc)));
        } else if (op <= Ops.IF_LE_CONST) {
            test = builder.test(
                    Condition.ofIndex(op - Ops.IF_EQ_CONST), left, builder.integer(Instructions.constantC(pc)));
        } else {
            Node right = op >= Ops.IF_NULL ? builder.nullReference() : frame.get(Instructions.b(pc));
            test = parts.types.sameObject(left, right);
            test = op == Ops.IF_SAME || op == Ops.IF_NULL ? test : test.negated();
        }
        boolean taken = Memory.getByte(pc + Ops.BRANCH_TAKEN) != 0;
        boolean notTaken = Memory.getByte(pc + Ops.BRANCH_NOT_TAKEN) != 0;
        if (taken != notTaken && builder.decide(test) == null) {
            builder.guard(taken ? test : test.negated());
            jump(frame.block.successors.get(taken ? 0 : 1), frame.registers);
            return;
        }
        // Falling through comes first, which keeps the order of the source.
        Builder.Arms arms = builder.branch(test.negated());
        if (builder.resume(arms.ifTrue())) {
            jump(frame.block.successors.get(1), frame.registers);
        }
        if (builder.resume(arms.ifFalse())) {
            jump(frame.block.successors.get(0), frame.registers);
        }
    }

    private void parseEnd(int op, long pc) {
        switch (op) {
            case Ops.GOTO, Ops.LOOP -> jump(frame.block.successors.getFirst(), frame.registers);
            case Ops.TABLE_SWITCH, Ops.LOOKUP_SWITCH -> parseSwitch(pc);
            case Ops.RETURN, Ops.RETURN_VOID -> {
                Node result = op == Ops.RETURN ? frame.get(Instructions.a(pc)) : builder.graph.constant('J', 0);
                parts.objects.leaveMethod(code.method());
                if (frame.caller == null) {
                    builder.end(builder.graph.node(Op.RETURN, 'V', result));
                } else {
                    returns.add(result);
                }
            }
            case Ops.THROW ->
                parts.exceptions.throwFrom(frame, parts.exceptions.nonNull(frame.get(Instructions.a(pc))));
            default -> throw builder.leave();
        }
    }

    /** Cases that have never been taken go with the default if it has not been either, and all such leave. */
    private void parseSwitch(long pc) {
        Node key = frame.get(Instructions.a(pc));
        List<RegisterFlow.Block> targets = frame.block.successors;
        if (key.isConstant()) {
            int chosen = targets.size() - 1;
            while (chosen > 0 && Instructions.caseKey(pc, chosen) != key.value) {
                chosen--;
            }
            jump(targets.get(chosen), frame.registers);
            return;
        }
        Set<RegisterFlow.Block> reached = new HashSet<>();
        for (int i = 0; i < targets.size(); i++) {
            if (Instructions.wasCaseTaken(pc, i)) {
                reached.add(targets.get(i));
            }
        }
        List<RegisterFlow.@Nullable Block> ways = new ArrayList<>();
        int[][] table = new int[2][targets.size()];
        int cases = 0;
        for (int i = 0; i < targets.size(); i++) {
            RegisterFlow.Block target = reached.isEmpty() || reached.contains(targets.get(i)) ? targets.get(i) : null;
            if (!ways.contains(target)) {
                ways.add(target);
            }
            if (ways.indexOf(target) != 0) {
                table[0][cases] = Instructions.caseKey(pc, i);
                table[1][cases++] = ways.indexOf(target);
            }
        }
        int[][] data = {Arrays.copyOf(table[0], cases), Arrays.copyOf(table[1], cases)};
        List<Block> arms = builder.fork(builder.graph.node(Op.SWITCH, 'V', key).with(0, data), ways.size());
        for (int i = 0; i < ways.size(); i++) {
            builder.resume(arms.get(i));
            RegisterFlow.Block target = ways.get(i);
            if (target == null) {
                builder.exit(builder.exitPoint());
            } else {
                jump(target, frame.registers);
            }
        }
    }
}
