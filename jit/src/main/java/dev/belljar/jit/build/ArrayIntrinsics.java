package dev.belljar.jit.build;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.jit.graph.Access;
import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.ExitReason;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.runtime.Helpers;
import dev.belljar.vm.metadata.ClassRecord;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds the JDK's methods that make, copy, compare and search arrays. */
final class ArrayIntrinsics {
    private final GraphBuilder parts;
    private final Builder builder;

    ArrayIntrinsics(GraphBuilder parts) {
        this.parts = parts;
        this.builder = parts.builder;
    }

    @Nullable
    Node build(String name, GuestMethod method, Node[] arguments) {
        return switch (name) {
            case "System.arraycopy" -> copy(method, arguments);
            case "Object.clone" -> cloneArray(arguments[0]);
            case "Array.newArray" -> newArray(arguments[0], arguments[1]);
            case "Array.getLength" -> length(arguments[0]);
            case "StringLatin1.equals" -> builder.callHost(Op.FUNCTION, 'I', Helpers.SAME_BYTES, arguments.clone());
            case "StringUTF16.getChar" ->
                builder.load(
                        new Access('C', Access.ANYWHERE, 1, false),
                        arguments[0],
                        arguments[1],
                        ObjectLayout.ARRAY_DATA_OFFSET);
            default -> null;
        };
    }

    /** The native is left with whatever may throw. */
    private Node copy(GuestMethod method, Node[] arguments) {
        GuestClass from = builder.stampOf(arguments[0]).exactType();
        Node nothing = builder.graph.constant('J', 0);
        boolean primitive = from != null
                && from == builder.stampOf(arguments[2]).exactType()
                && from.isArray()
                && from.elementType().isPrimitive();
        Node copied = builder.callHost(
                Op.LEAF_CALL,
                'I',
                primitive ? Helpers.TRY_COPY_PRIMITIVES : Helpers.TRY_COPY,
                primitive ? builder.integer(Objects.requireNonNull(from).elementShift()) : builder.graph.env,
                arguments[0],
                arguments[1],
                arguments[2],
                arguments[3],
                arguments[4]);
        Test done = builder.test(Condition.NE, copied, builder.integer(0));
        if (!builder.frame().hasGuessedWrong()) {
            // A copy that failed can be made again.
            builder.guard(done, ExitReason.WRONG_GUESS);
            return nothing;
        }
        Builder.Arms arms = builder.branch(done);
        Join join = new Join(builder);
        join.addPath(arms.ifTrue(), () -> nothing);
        join.addPath(arms.ifFalse(), () -> parts.calls.callDirectly(method, arguments));
        return join.finish();
    }

    private @Nullable Node cloneArray(Node array) {
        GuestClass type = builder.stampOf(array).exactType();
        if (type == null || !type.isArray()) {
            return null;
        }
        Node copy = parts.objects.newArray(type, parts.objects.length(array));
        Node start = builder.integer(0);
        builder.callHost(
                Op.LEAF_CALL,
                'I',
                Helpers.TRY_COPY_PRIMITIVES,
                builder.integer(type.elementShift()),
                array,
                start,
                copy,
                start,
                parts.objects.length(array));
        return copy;
    }

    private @Nullable Node newArray(Node elementMirror, Node length) {
        GuestClass element = parts.types.constantClass(elementMirror);
        GuestClass type = element == null ? null : element.arrayClassIfMade();
        return type == null ? null : parts.objects.newArray(type, length);
    }

    private @Nullable Node length(Node array) {
        if (!parts.intrinsics.guessNonNull(array)) {
            return null;
        }
        Node shift = parts.types.recordField('B', parts.types.shapeOf(array), ClassRecord.ELEMENT_SHIFT);
        return parts.intrinsics.guess(builder.test(Condition.GE, shift, builder.integer(0)))
                ? parts.objects.length(array)
                : null;
    }
}
