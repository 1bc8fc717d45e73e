package dev.belljar.jit.build;

import dev.belljar.jit.graph.Access;
import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.graph.Stamp;
import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.code.LinkerCode;
import dev.belljar.vm.code.Ops;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Builds calls: finds their targets by type, hierarchy or profile, and inlines those that the policy allows. */
final class CallBuilder {
    /** At a site that has met more classes than its profile holds, rarer ones than this get no test of their own. */
    private static final double MIN_SHARE = 0.15;

    private final GraphBuilder parts;
    private final Builder builder;
    private final InliningPolicy policy;
    private final @Nullable Consumer<String> log;

    CallBuilder(GraphBuilder parts, InliningPolicy policy, @Nullable Consumer<String> log) {
        this.parts = parts;
        this.builder = parts.builder;
        this.policy = policy;
        this.log = log;
    }

    Node translate(int op, Node[] operands) {
        Frame frame = builder.frame();
        GuestMethod method = builder.vm.methods().byId(Memory.getInt(frame.pc() + Ops.CALL_METHOD));
        Node[] arguments = Arrays.copyOf(operands, method.argumentCount());
        double calls = Integer.toUnsignedLong(Memory.getInt(frame.pc() + Ops.CALL_COUNTER));
        double frequency = frame.frequency * calls / Math.max(1, Integer.toUnsignedLong(frame.code.invocations()));
        if (!method.isStatic()) {
            parts.exceptions.nonNull(arguments[0]);
        }
        return op == Ops.CALL_VIRTUAL
                ? dispatch(method, arguments, frame.profile(builder.dependencies), frequency)
                : call(method, arguments, frequency);
    }

    private Node dispatch(GuestMethod resolved, Node[] arguments, TypeProfile profile, double frequency) {
        Node receiver = arguments[0];
        Stamp stamp = builder.stampOf(receiver);
        GuestClass exact = stamp.exactType();
        if (exact != null) {
            GuestMethod target = knownTarget(exact, resolved);
            return target != null ? call(target, arguments, frequency) : callVirtual(resolved, arguments);
        }
        GuestMethod unique = profile.onlyType() != null || resolved.owner().isInterface()
                ? null
                : uniqueTarget(stamp.type(), resolved);
        if (unique != null) {
            Node flag = builder.constant('J', builder.vm.hierarchy().overriddenFlag(unique));
            builder.guard(builder.test(
                    Condition.EQ, builder.load(Access.of('B', Access.VM_STATE), flag, null, 0), builder.integer(0)));
            return call(unique, arguments, frequency);
        }
        return dispatchByProfile(resolved, arguments, profile, frequency);
    }

    /** Only what the interpreter has dispatched to is used, since selecting a method also checks access and loaders. */
    private @Nullable GuestMethod knownTarget(GuestClass receiver, GuestMethod resolved) {
        int id = FastPaths.dispatch(receiver.record(), resolved.id());
        return id == 0 ? null : builder.vm.methods().byId(id);
    }

    private @Nullable GuestMethod uniqueTarget(@Nullable GuestClass receiver, GuestMethod resolved) {
        GuestMethod sharper = receiver == null || receiver.isInterface() ? null : knownTarget(receiver, resolved);
        GuestMethod candidate = sharper != null && !sharper.owner().isInterface() ? sharper : resolved;
        return !candidate.isAbstract() && builder.vm.hierarchy().watchIfNotOverridden(candidate) ? candidate : null;
    }

    private Node dispatchByProfile(GuestMethod resolved, Node[] arguments, TypeProfile profile, double frequency) {
        Node receiver = arguments[0];
        boolean complete = profile.complete();
        Map<GuestMethod, List<TypeProfile.Row>> rowsByTarget = new LinkedHashMap<>();
        GuestClass known = builder.stampOf(receiver).type();
        for (TypeProfile.Row row : profile.rows()) {
            GuestMethod target = knownTarget(row.type(), resolved);
            if (target == null) {
                complete = false;
            } else if (known == null || row.type().isSubtypeOf(known)) {
                rowsByTarget.computeIfAbsent(target, _ -> new ArrayList<>(1)).add(row);
            }
        }
        if (!profile.complete()) {
            rowsByTarget.values().removeIf(rows -> profile.shareOf(rows) < MIN_SHARE);
        }

        Join join = new Join(builder);
        int left = rowsByTarget.size();
        for (Map.Entry<GuestMethod, List<TypeProfile.Row>> entry : rowsByTarget.entrySet()) {
            List<TypeProfile.Row> rows = entry.getValue();
            Builder.Arms arms = testClasses(receiver, rows, --left == 0 && complete);
            join.addPath(arms.ifTrue(), () -> call(entry.getKey(), arguments, frequency * profile.shareOf(rows)));
            if (!builder.resume(arms.ifFalse())) {
                return join.finish();
            }
        }
        join.add(callVirtual(resolved, arguments));
        return join.finish();
    }

    /** Classes that select the same method share one copy of it. */
    private Builder.Arms testClasses(Node receiver, List<TypeProfile.Row> rows, boolean nothingElseIsExpected) {
        List<Block> matched = new ArrayList<>();
        Block rest = builder.suspend();
        for (int i = 0; i < rows.size() && builder.resume(rest); i++) {
            Test test = parts.types.hasClass(receiver, rows.get(i).type());
            Builder.Arms arms =
                    nothingElseIsExpected && i == rows.size() - 1 ? builder.branchOrLeave(test) : builder.branch(test);
            if (arms.ifTrue() != null) {
                matched.add(arms.ifTrue());
            }
            rest = arms.ifFalse();
        }
        if (matched.isEmpty()) {
            return new Builder.Arms(null, rest);
        }
        builder.join(matched);
        builder.merge(Collections.nCopies(matched.size(), receiver));
        return new Builder.Arms(builder.suspend(), rest);
    }

    private Node callVirtual(GuestMethod resolved, Node[] arguments) {
        note(resolved, "virtual call");
        return emit(Op.CALL_VIRTUAL, resolved, arguments);
    }

    private Node call(GuestMethod target, Node[] arguments, double frequency) {
        builder.dependencies.add(target.owner());
        if (LinkerCode.isLinker(target)) {
            return callLinker(target, arguments, frequency);
        }
        Node intrinsic = parts.intrinsics.build(target, arguments);
        if (intrinsic != null) {
            note(target, "intrinsic");
            return intrinsic;
        }
        Frame caller = builder.frame();
        String objection = policy.objection(target, caller, frequency, builder);
        note(target, objection == null ? "inlined" : objection);
        if (objection != null) {
            return callDirectly(target, arguments);
        }
        MethodParser parser = new MethodParser(parts, target.registerCode(), caller, frequency);
        System.arraycopy(arguments, 0, parser.frame().registers, 0, arguments.length);
        try {
            return parser.parseFrom(parser.frame().block);
        } finally {
            builder.setFrame(caller);
        }
    }

    /** A method handle that is constant has a known target. */
    private Node callLinker(GuestMethod method, Node[] arguments, double frequency) {
        LinkerCode linker = new LinkerCode(method);
        Node handle = linker.isInvokeBasic() ? arguments[0] : arguments[arguments.length - 1];
        if (!handle.isConstant() || handle.is(0)) {
            note(method, "handle is not constant");
            return linker.dispatches()
                    ? callDirectly(method, arguments)
                    : callThrough(linker, method, handle, arguments);
        }
        GuestMethod target = linker.targetOf(handle.value);
        builder.dependencies.add(target.owner());
        Node[] passed = Arrays.copyOf(arguments, target.argumentCount());
        if (linker.hasReceiver()) {
            parts.exceptions.nonNull(passed[0]);
        }
        // Lambda forms are shared, so their counts say nothing of this handle.
        double assumed = Math.max(frequency, builder.frame().frequency);
        return linker.dispatches()
                ? dispatch(target, passed, TypeProfile.NONE, assumed)
                : call(target, passed, assumed);
    }

    private Node callThrough(LinkerCode linker, GuestMethod method, Node handle, Node[] arguments) {
        if (linker.hasReceiver()) {
            parts.exceptions.nonNull(arguments[0]);
        }
        int[] path = linker.pathToTargetId();
        Node step = handle;
        for (int i = 0; i < path.length; i++) {
            step = builder.load(Access.of(i < path.length - 1 ? 'L' : 'I', Access.VM_STATE), step, null, path[i]);
        }
        Node[] inputs = Arrays.copyOf(arguments, arguments.length + (linker.isInvokeBasic() ? 1 : 0));
        inputs[inputs.length - 1] = step;
        return emit(Op.CALL_BY_ID, method, inputs);
    }

    Node callDirectly(GuestMethod target, Node[] arguments) {
        return emit(Op.CALL, target, arguments);
    }

    private Node emit(Op op, GuestMethod method, Node[] arguments) {
        method.id();
        Node call = builder.graph
                .node(op, Ops.registerKind(method.returnKind()), arguments.clone())
                .with(0, method);
        if (call.kind == 'L') {
            call.stamp = parts.types.declared(method.owner(), Descriptors.returnType(method.descriptor()));
        }
        parts.exceptions.addCall(call);
        return call.kind == 'V' ? builder.graph.constant('J', 0) : call;
    }

    private void note(GuestMethod callee, String decision) {
        if (log != null) {
            Frame frame = builder.frame();
            log.accept("  ".repeat(frame.depth + 1) + "@" + frame.code.bci(frame.position) + " " + callee + ": "
                    + decision);
        }
    }
}
