package dev.belljar.jit.build;

import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.ExitReason;
import dev.belljar.jit.graph.HostMethod;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.runtime.Helpers;
import dev.belljar.jit.runtime.TextOperations;
import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.metadata.GuestMethod;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds the class library's loops over strings as calls of {@link TextOperations}. */
final class TextIntrinsics {
    /** The library's code for an array of unsigned bytes. */
    private static final int UNSIGNED_BYTES = 4;

    private final Builder builder;

    TextIntrinsics(Builder builder) {
        this.builder = builder;
    }

    @Nullable
    Node build(String name, GuestMethod method, Node[] arguments) {
        if (builder.frame().hasGuessedWrong()) {
            return null;
        }
        return switch (name) {
            case "ArraysSupport.vectorizedHashCode" ->
                arguments[4].is(UNSIGNED_BYTES) ? attempt(Helpers.HASH, false, Arrays.copyOf(arguments, 4)) : null;
            case "StringCoding.countPositives" -> attempt(Helpers.COUNT_POSITIVES, false, arguments.clone());
            case "StringLatin1.indexOfChar" -> attempt(Helpers.INDEX_OF, false, arguments.clone());
            case "StringLatin1.indexOf" ->
                method.argumentKinds().equals("LILII") && builder.vm.fuel() == null
                        ? attempt(Helpers.INDEX_OF_TEXT, false, arguments.clone())
                        : null;
            case "StringLatin1.inflate" -> convert(Helpers.INFLATE, method, arguments);
            case "StringUTF16.compress" -> convert(Helpers.COMPRESS, method, arguments);
            default -> null;
        };
    }

    private @Nullable Node convert(HostMethod helper, GuestMethod method, Node[] arguments) {
        if (!method.argumentKinds().equals("LILII")) {
            return null;
        }
        Node[] inputs = Arrays.copyOf(arguments, arguments.length + 1);
        inputs[arguments.length] = builder.integer(method.descriptor().contains("[C") ? 0 : 1);
        return attempt(helper, true, inputs);
    }

    private Node attempt(HostMethod helper, boolean writes, Node[] inputs) {
        Node result = builder.callHost(writes ? Op.LEAF_CALL : Op.READING_CALL, 'J', helper, inputs);
        builder.guard(
                builder.test(Condition.NE, result, builder.constant('J', TextOperations.REFUSED)),
                ExitReason.WRONG_GUESS);
        return builder.arithmetic(Bytecodes.L2I, result);
    }
}
