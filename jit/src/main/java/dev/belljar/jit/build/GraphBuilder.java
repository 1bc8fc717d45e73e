package dev.belljar.jit.build;

import dev.belljar.jit.graph.ExitReason;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.graph.Stamp;
import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.code.Code;
import dev.belljar.vm.code.Ops;
import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.metadata.GuestMethod;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Builds the graph of one compilation, and holds the parts that share the work. The thread must be running. */
public final class GraphBuilder {
    /** In place of a loop's position: the method is entered by a call. */
    public static final int METHOD_ENTRY = -1;

    final Bets bets;
    final Builder builder;
    final InstructionBuilder instructions;
    final ExceptionBuilder exceptions;
    final TypeBuilder types;
    final ObjectBuilder objects;
    final CallBuilder calls;
    final Intrinsics intrinsics;
    final LibraryIntrinsics library;

    private final Map<RegisterCode, BlockOrder> orders = new HashMap<>();
    private final int entryPosition;

    /** @param log receives each inlining decision */
    @SuppressWarnings("NullAway") // The parts only store this object while they are being made.
    public GraphBuilder(
            Dependencies dependencies,
            int entryPosition,
            InliningPolicy policy,
            Bets bets,
            @Nullable Consumer<String> log) {
        this.entryPosition = entryPosition;
        this.bets = bets;
        builder = new Builder(dependencies);
        instructions = new InstructionBuilder(this);
        exceptions = new ExceptionBuilder(this);
        types = new TypeBuilder(this);
        objects = new ObjectBuilder(this);
        calls = new CallBuilder(this, policy, log);
        intrinsics = new Intrinsics(this);
        library = new LibraryIntrinsics(this);
    }

    public Graph build(RegisterCode code) {
        builder.dependencies.add(code.method().owner());
        MethodParser parser = new MethodParser(this, code, null, 1);
        Frame frame = parser.frame();
        builder.setFrame(frame);
        Node stackCheck = builder.graph.node(Op.POLL, 'V').with(1, null);
        if (entersAtLoop()) {
            takeOverFrame(frame);
            stackCheck.exit = builder.newExit(
                    frame.stateAt(entryPosition, frame.block.liveIn, frame.registers), ExitReason.UNEXPECTED);
        } else {
            receiveArguments(frame);
        }
        builder.add(stackCheck);
        if (!entersAtLoop()) {
            Node[] arguments = new Node[code.method().argumentCount()];
            Arrays.setAll(arguments, frame::get);
            library.buildEntry(code.method(), arguments);
        }
        try {
            parser.parseFrom(frame.block);
        } catch (PathEnded ended) {
            // Every path of the outermost method ends in a node of its own.
        }
        builder.graph.finish();
        return builder.graph;
    }

    private void receiveArguments(Frame frame) {
        GuestMethod method = frame.code.method();
        String kinds = method.argumentKinds();
        for (int i = 0; i < kinds.length(); i++) {
            receive(
                                    frame,
                                    kinds.length() > Code.MAX_DIRECT_ARGUMENTS ? Op.STACK_SLOT : Op.PARAMETER,
                                    Ops.registerKind(kinds.charAt(i)),
                                    i)
                            .stamp =
                    stampOfArgument(method, i);
        }
    }

    private Stamp stampOfArgument(GuestMethod method, int index) {
        if (!method.isStatic() && index == 0) {
            return TypeBuilder.verified(method.owner()).and(Stamp.NON_NULL);
        }
        return types.declared(
                method.owner(),
                Descriptors.parameterTypes(method.descriptor()).get(method.isStatic() ? index : index - 1));
    }

    private void takeOverFrame(Frame frame) {
        frame.block = frame.code.flow().blockAt(entryPosition);
        frame.position = entryPosition;
        byte[] kinds = frame.code.flow().kindsIn(frame.block);
        frame.block.liveIn.stream()
                .forEach(register -> receive(frame, Op.STACK_SLOT, (char) kinds[register], register));
    }

    private Node receive(Frame frame, Op op, char kind, int register) {
        Node value = builder.add(builder.graph.node(op, kind).with(register, null));
        frame.registers[register] = value;
        return value;
    }

    boolean entersAtLoop() {
        return entryPosition != METHOD_ENTRY;
    }

    BlockOrder orderOf(RegisterCode code) {
        return orders.computeIfAbsent(code, BlockOrder::new);
    }
}
