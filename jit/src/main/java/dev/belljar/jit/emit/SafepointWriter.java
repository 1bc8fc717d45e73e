package dev.belljar.jit.emit;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.jit.graph.HostMethod;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.runtime.Compilation;
import dev.belljar.jit.runtime.Helpers;
import dev.belljar.jit.runtime.Inlined;
import dev.belljar.jit.runtime.SlowPaths;
import dev.belljar.vm.code.Code;
import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.metadata.MethodTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Writes the nodes at which a collection can happen: calls, and operations with a slow path. */
final class SafepointWriter {
    private static final String CODE = Type.getInternalName(Code.class);
    private static final HostMethod SUSPEND = HostMethod.of(Inlined.class, "suspend");
    private static final HostMethod SELECT = HostMethod.of(SlowPaths.class, "select");
    private static final HostMethod METHOD_BY_ID = HostMethod.of(SlowPaths.class, "methodById");
    private static final HostMethod CHECK_STACK = HostMethod.of(SlowPaths.class, "checkStack");
    private static final HostMethod POLL = HostMethod.of(SlowPaths.class, "poll");
    private static final HostMethod LIMIT = HostMethod.of(Inlined.class, "limit");
    private static final HostMethod FRESH_LIMIT = HostMethod.of(Inlined.class, "freshLimit");
    private static final HostMethod NEXT_INSTANCE = HostMethod.of(Inlined.class, "nextInstance");
    private static final HostMethod TRY_NEW = HostMethod.of(Inlined.class, "tryNew");
    private static final Map<Op, HostMethod> FAST_PATHS = Map.of(
            Op.NEW_ARRAY,
            HostMethod.of(Inlined.class, "tryNewArray"),
            Op.LOCK,
            HostMethod.of(FastPaths.class, "tryLock"),
            Op.UNLOCK,
            HostMethod.of(FastPaths.class, "tryUnlock"));
    private static final Map<Op, HostMethod> SLOW_PATHS = Map.of(
            Op.NEW,
            HostMethod.of(SlowPaths.class, "newInstance"),
            Op.NEW_ARRAY,
            HostMethod.of(SlowPaths.class, "newArray"),
            Op.LOCK,
            HostMethod.of(SlowPaths.class, "lock"),
            Op.UNLOCK,
            HostMethod.of(SlowPaths.class, "unlock"));

    private final Assembler out;
    private final FrameLayout frame;
    private final ExitWriter exits;
    private final FuelWriter fuel;
    private final Compilation compilation;
    private final MethodTable methods;
    private @Nullable Node lastSafepoint;
    private int lastSiteWord;

    SafepointWriter(
            Assembler out,
            FrameLayout frame,
            ExitWriter exits,
            FuelWriter fuel,
            Compilation compilation,
            MethodTable methods) {
        this.fuel = fuel;
        this.out = out;
        this.frame = frame;
        this.exits = exits;
        this.compilation = compilation;
        this.methods = methods;
    }

    int stackBytes() {
        return Math.max(frame.frameBytes(), exits.stackBytes());
    }

    private int siteWord(Node safepoint) {
        if (safepoint != lastSafepoint) {
            lastSafepoint = safepoint;
            lastSiteWord = compilation.addSite(
                    frame.frameBytes(), frame.rootsAt(safepoint).slots(), safepoint.scope);
        }
        return lastSiteWord;
    }

    /** The slow path stays in line, so that the only backward jumps that the host sees are those of loops. */
    void writeWithSlowPath(Node node) {
        Label done = new Label();
        if (node.op != Op.POLL) {
            writeOperation(node, done);
        } else if (node.value == 0) {
            writePoll(node, done);
        } else {
            writeStackCheck(node, done);
        }
        out.code.visitLabel(done);
    }

    private void writePoll(Node poll, Label done) {
        compareWithLimit(0, FRESH_LIMIT);
        if (poll.exit != null) {
            out.code.visitJumpInsn(Opcodes.IFGT, exits.labelOf(poll));
        } else {
            out.code.visitJumpInsn(Opcodes.IFLE, done);
            storeRoots(poll);
            suspend(poll);
            callSlowPath(poll, POLL);
        }
    }

    private void compareWithLimit(int bytes, HostMethod limit) {
        out.frame();
        out.add(bytes);
        out.env();
        out.call(limit);
        out.code.visitInsn(Opcodes.LCMP);
    }

    private void callSlowPath(Node safepoint, HostMethod slowPath) {
        fuel.store(safepoint.unpaidFuel);
        out.call(slowPath);
        fuel.load(safepoint.unpaidFuel);
    }

    private void storeRoots(Node safepoint) {
        out.spill(frame.firstScratchSlot(), frame.rootsAt(safepoint).toStore());
    }

    private void writeStackCheck(Node node, Label done) {
        compareWithLimit(stackBytes(), LIMIT);
        out.code.visitJumpInsn(Opcodes.IFLE, done);
        storeRoots(node);
        out.env();
        out.frame();
        out.integer(siteWord(node));
        out.integer(node.exit != null ? 1 : 0);
        out.integer(stackBytes());
        callSlowPath(node, CHECK_STACK);
        if (node.exit != null) {
            out.code.visitJumpInsn(Opcodes.IFEQ, exits.labelOf(node));
        } else {
            out.code.visitJumpInsn(Opcodes.IFNE, done);
            out.wide(0);
            out.code.visitInsn(Opcodes.LRETURN);
        }
    }

    private void writeOperation(Node node, Label done) {
        if (node.op != Op.NEW) {
            out.env();
            pushOperands(node);
            out.call(Objects.requireNonNull(FAST_PATHS.get(node.op)));
            jumpOnOutcome(node, Opcodes.IFNE, done);
        } else if (node.type().instanceBytes() <= ObjectLayout.MAX_INLINE_BYTES) {
            tryNew(node, done);
        }

        storeRoots(node);
        suspend(node);
        out.integer(node.exit != null ? 1 : 0);
        pushOperands(node);
        callSlowPath(node, Objects.requireNonNull(SLOW_PATHS.get(node.op)));
        if (node.exit != null) {
            jumpOnOutcome(node, Opcodes.IFEQ, exits.labelOf(node));
        } else if (node.isAllocation()) {
            out.define(node);
        } else {
            out.code.visitInsn(Opcodes.POP);
        }
    }

    private void tryNew(Node node, Label done) {
        int bytes = node.type().instanceBytes();
        out.env();
        out.integer(bytes);
        out.call(NEXT_INSTANCE);
        out.code.visitInsn(Opcodes.DUP2);
        out.define(node);
        out.env();
        pushOperands(node);
        int fieldWords = (1 << bytes / Long.BYTES) - 2;
        out.integer(bytes <= ObjectLayout.MAX_UNZEROED_BYTES ? fieldWords & ~(int) node.value : 0);
        out.call(TRY_NEW);
        out.code.visitJumpInsn(Opcodes.IFNE, done);
    }

    private void pushOperands(Node node) {
        if (node.isAllocation()) {
            out.integer(node.type().shape());
            out.integer(
                    node.op == Op.NEW
                            ? node.type().instanceBytes()
                            : node.type().elementShift());
        }
        out.pushInputs(node);
    }

    private void jumpOnOutcome(Node node, int opcode, Label target) {
        if (node.isAllocation()) {
            out.code.visitInsn(Opcodes.DUP2);
            out.define(node);
            out.wide(0);
            out.code.visitInsn(Opcodes.LCMP);
        }
        out.code.visitJumpInsn(opcode, target);
    }

    void writeCall(Node call) {
        for (Node root : frame.rootsAt(call).toStore()) {
            out.spill(frame.slotOf(root), List.of(root));
        }
        fuel.store(call.unpaidFuel);
        if (call.op == Op.CALL_RUNTIME) {
            suspend(call);
            out.pushInputs(call);
            out.call(call.data(HostMethod.class));
        } else {
            callGuest(call, call.data(GuestMethod.class));
        }
        out.define(call);
        fuel.load(call.unpaidFuel);
    }

    private void callGuest(Node call, GuestMethod method) {
        List<Node> arguments = new ArrayList<>();
        for (int i = 0; i < call.inputCount(); i++) {
            arguments.add(call.input(i));
        }
        if (call.op == Op.CALL) {
            out.object(method, GuestMethod.class);
        } else {
            findTarget(call, method, call.op == Op.CALL_BY_ID ? arguments.removeLast() : null);
        }
        out.code.visitFieldInsn(
                Opcodes.GETFIELD, Type.getInternalName(GuestMethod.class), "code", Type.getDescriptor(Code.class));
        out.env();
        suspend(call);
        if (arguments.size() > Code.MAX_DIRECT_ARGUMENTS) {
            out.spill(frame.frameBytes() / Long.BYTES, arguments);
            out.code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, CODE, "callFromStack", HostClass.callDescriptor(0), false);
        } else {
            arguments.forEach(out::pushAsSlot);
            out.code.visitMethodInsn(
                    Opcodes.INVOKEVIRTUAL, CODE, "call", HostClass.callDescriptor(arguments.size()), false);
        }
        if (call.kind == 'V') {
            out.code.visitInsn(Opcodes.POP2);
        }
        out.fromSlot(call.kind);
    }

    /** Pushes the method that has this id or, without one, the method that the receiver selects. */
    private void findTarget(Node call, GuestMethod resolved, @Nullable Node id) {
        Label found = new Label();
        out.object(methods, MethodTable.class);
        out.code.visitFieldInsn(
                Opcodes.GETFIELD,
                Type.getInternalName(MethodTable.class),
                "byId",
                Type.getDescriptor(GuestMethod[].class));
        if (id != null) {
            out.push(id);
        } else {
            out.recordOf(call.input(0));
            out.integer(resolved.id());
            out.call(Helpers.DISPATCH_AT_ONCE);
        }
        out.code.visitInsn(Opcodes.AALOAD);
        out.code.visitInsn(Opcodes.DUP);
        out.code.visitJumpInsn(Opcodes.IFNONNULL, found);
        out.code.visitInsn(Opcodes.POP);
        out.object(methods, MethodTable.class);
        if (id != null) {
            out.push(id);
            out.call(METHOD_BY_ID);
        } else {
            out.env();
            suspend(call);
            out.push(call.input(0));
            out.integer(resolved.id());
            out.call(SELECT);
        }
        out.code.visitLabel(found);
    }

    private void suspend(Node call) {
        out.frame();
        out.integer(frame.frameBytes());
        out.integer(siteWord(call));
        out.call(SUSPEND);
    }
}
