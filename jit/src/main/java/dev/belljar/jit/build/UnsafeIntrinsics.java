package dev.belljar.jit.build;

import dev.belljar.jit.graph.Access;
import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.HostMethod;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.graph.Stamp;
import dev.belljar.jit.runtime.Helpers;
import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.metadata.GuestMethod;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Builds the accesses and fences of {@code jdk.internal.misc.Unsafe}. The arguments start with it, a base and an offset. */
final class UnsafeIntrinsics {
    private static final Map<String, Character> KINDS = Map.of(
            "Boolean",
            'Z',
            "Byte",
            'B',
            "Char",
            'C',
            "Short",
            'S',
            "Int",
            'I',
            "Float",
            'F',
            "Long",
            'J',
            "Double",
            'D',
            "Reference",
            'L');
    private static final Pattern ACCESS = Pattern.compile(
            "(get|put)(" + String.join("|", KINDS.keySet()) + ")(|Unaligned|Volatile|Acquire|Release|Opaque)");

    private final GraphBuilder parts;
    private final Builder builder;

    UnsafeIntrinsics(GraphBuilder parts) {
        this.parts = parts;
        this.builder = parts.builder;
    }

    @Nullable
    Node build(GuestMethod method, Node[] arguments) {
        return switch (method.name()) {
            case "compareAndSetInt" -> update('I', Helpers.COMPARE_AND_SET_INT, arguments);
            case "compareAndSetLong" -> update('I', Helpers.COMPARE_AND_SET_LONG, arguments);
            case "compareAndExchangeInt" -> update('I', Helpers.COMPARE_AND_EXCHANGE_INT, arguments);
            case "compareAndExchangeLong" -> update('J', Helpers.COMPARE_AND_EXCHANGE_LONG, arguments);
            case "getAndAddInt" -> update('I', Helpers.GET_AND_ADD_INT, arguments);
            case "getAndAddLong" -> update('J', Helpers.GET_AND_ADD_LONG, arguments);
            case "compareAndSetReference" ->
                builder.toInt(builder.test(Condition.EQ, exchangeReference(arguments), arguments[3]));
            case "compareAndExchangeReference" -> exchangeReference(arguments);
            case "copyMemory0" -> {
                update('V', Helpers.COPY_MEMORY, arguments);
                yield builder.graph.constant('J', 0);
            }
            case "fullFence" -> fence(Helpers.FULL_FENCE);
            case "loadFence" -> fence(Helpers.LOAD_FENCE);
            case "storeFence" -> fence(Helpers.STORE_FENCE);
            case "storeStoreFence" -> fence(Helpers.STORE_STORE_FENCE);
            case "allocateInstance" -> allocate(arguments[1]);
            default -> access(method, arguments);
        };
    }

    private Node update(char kind, HostMethod helper, Node[] arguments) {
        return builder.callHost(Op.LEAF_CALL, kind, helper, Arrays.copyOfRange(arguments, 1, arguments.length));
    }

    private Node exchangeReference(Node[] arguments) {
        return builder.callHost(
                Op.LEAF_CALL,
                'L',
                Helpers.COMPARE_AND_EXCHANGE_REFERENCE,
                builder.graph.env,
                arguments[1],
                arguments[2],
                arguments[3],
                arguments[4]);
    }

    private Node fence(HostMethod helper) {
        builder.callHost(Op.LEAF_CALL, 'V', helper);
        return builder.graph.constant('J', 0);
    }

    private @Nullable Node allocate(Node mirror) {
        GuestClass type = parts.types.constantClass(mirror);
        boolean ordinary = type != null
                && type.isInitialized()
                && !type.is(AccessFlags.ABSTRACT)
                && type != builder.vm.core().mirrorClass();
        return ordinary ? parts.objects.newInstance(Objects.requireNonNull(type)) : null;
    }

    private @Nullable Node access(GuestMethod method, Node[] arguments) {
        Matcher name = ACCESS.matcher(method.name());
        boolean reads = method.name().startsWith("get");
        if (!name.matches() || !method.argumentKinds().startsWith("LLJ") || arguments.length != (reads ? 3 : 4)) {
            return null;
        }
        char kind = Objects.requireNonNull(KINDS.get(name.group(2)));
        String mode = name.group(3);
        boolean plain = mode.isEmpty() || mode.equals("Unaligned");
        GuestField field = plain ? fieldAt(arguments[1], arguments[2], kind) : null;
        Access access = field != null
                ? Access.of(kind, field)
                : new Access(kind, Access.ANYWHERE, 0, reads ? !plain : mode.equals("Volatile"));
        if (reads) {
            Node value = builder.load(access, arguments[1], arguments[2], 0);
            return kind == 'Z' ? builder.toInt(builder.test(Condition.NE, value, builder.integer(0))) : value;
        }
        if (!plain && !access.ordered()) {
            fence(Helpers.STORE_FENCE);
        }
        builder.store(access, arguments[1], arguments[2], 0, arguments[3]);
        return builder.graph.constant('J', 0);
    }

    /** The ordinary field that an access is sure to touch. Var handles and method handles mostly come to one. */
    private @Nullable GuestField fieldAt(Node base, Node offset, char kind) {
        Stamp stamp = builder.stampOf(base);
        for (GuestClass type = stamp.type();
                type != null && stamp.nonNull() && offset.isConstant();
                type = type.superclass()) {
            for (GuestField field : type.members().fields()) {
                if (!field.isStatic() && field.offset() == offset.value) {
                    return field.kind() == kind
                                    && !field.isFinal()
                                    && ObjectBuilder.accessOf(field).isTracked()
                            ? field
                            : null;
                }
            }
        }
        return null;
    }
}
