package dev.belljar.jit.build;

import dev.belljar.jit.graph.Access;
import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.ExitReason;
import dev.belljar.jit.graph.HostMethod;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.graph.Stamp;
import dev.belljar.jit.runtime.Helpers;
import dev.belljar.vm.code.Env;
import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.metadata.GuestClass;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the checks that may throw, and the paths from a throw to the handlers that have been seen to catch. */
final class ExceptionBuilder {
    private static final Access PENDING = Access.of('L', Access.VM_STATE);

    private final GraphBuilder parts;
    private final Builder builder;

    ExceptionBuilder(GraphBuilder parts) {
        this.parts = parts;
        this.builder = parts.builder;
    }

    Node nonNull(Node reference) {
        check(builder.isNonNull(reference), Helpers.NULL_POINTER);
        return reference;
    }

    /** Goes on only if the test holds. The host method makes the exception for when it does not. */
    void check(Test test, HostMethod failure, Node... details) {
        if (!builder.frame().hasThrown()) {
            builder.guard(test);
            return;
        }
        Builder.Arms arms = builder.branch(test);
        if (builder.resume(arms.ifFalse())) {
            Node exception = builder.callHost(Op.CALL_RUNTIME, 'L', failure, details);
            exception.stamp = Stamp.NON_NULL;
            throwFrom(builder.frame(), exception);
        }
        if (!builder.resume(arms.ifTrue())) {
            throw new PathEnded();
        }
    }

    /** Adds a call, and the path that an exception takes from it. */
    Node addCall(Node call) {
        builder.add(call);
        if (builder.frame().isCoveredByHandler()) {
            List<Block> ways = builder.fork(builder.graph.node(Op.CATCH, 'V'), 2);
            builder.resume(ways.get(1));
            throwFrom(builder.frame(), null);
            builder.resume(ways.get(0));
        }
        return call;
    }

    /** Ends the current path with a throw of this exception, or if that is null, of the thread's pending one. */
    void throwFrom(Frame thrower, @Nullable Node thrown) {
        Node exception = thrown;
        for (Frame frame = thrower; frame != null; frame = frame.caller) {
            for (RegisterCode.Handler handler : frame.code.handlersAt(frame.position)) {
                int index = handler.catchTypeIndex();
                Object type = index == 0
                        ? null
                        : frame.code.method().owner().resolvedConstants().get(index);
                if (!frame.hasThrown() || (index != 0 && !(type instanceof GuestClass))) {
                    leaveThrowing(frame, exception);
                    return;
                }
                exception = exception != null ? exception : takePending();
                Builder.Arms arms = builder.branch(
                        type instanceof GuestClass caught
                                ? parts.types.isInstance(exception, caught)
                                : builder.settled(true));
                if (builder.resume(arms.ifTrue())) {
                    enterHandler(frame, handler, exception);
                }
                if (!builder.resume(arms.ifFalse())) {
                    return;
                }
            }
        }
        makePending(exception);
        builder.end(builder.graph.node(Op.THROW, 'V'));
    }

    private void enterHandler(Frame frame, RegisterCode.Handler handler, Node exception) {
        if (!frame.code.isMarked(handler.position(), RegisterCode.CAUGHT)) {
            leaveThrowing(frame, exception);
            return;
        }
        @Nullable Node[] registers = frame.registers.clone();
        registers[frame.code.firstStackRegister()] = exception;
        frame.parser.jump(frame.code.flow().blockAt(handler.position()), registers);
    }

    private void leaveThrowing(Frame frame, @Nullable Node exception) {
        makePending(exception);
        builder.exit(builder.newExit(frame.stateThrowing(), ExitReason.EXCEPTION));
    }

    private Node takePending() {
        Node exception = builder.load(PENDING, builder.graph.env, null, Env.PENDING_EXCEPTION);
        exception.stamp = Stamp.NON_NULL;
        makePending(builder.nullReference());
        return exception;
    }

    private void makePending(@Nullable Node exception) {
        if (exception != null) {
            builder.store(PENDING, builder.graph.env, null, Env.PENDING_EXCEPTION, exception);
        }
    }
}
