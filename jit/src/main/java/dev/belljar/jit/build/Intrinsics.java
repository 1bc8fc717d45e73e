package dev.belljar.jit.build;

import dev.belljar.jit.graph.Access;
import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.HostMethod;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.graph.Stamp;
import dev.belljar.jit.runtime.Helpers;
import dev.belljar.vm.code.Env;
import dev.belljar.vm.code.Ops;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.threads.Frames;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds calls of the JDK's methods that the compiler knows by name. The receiver has been checked for null. */
final class Intrinsics {
    /** Their results depend only on their arguments, and the host has intrinsics for them. */
    private static final Map<String, Set<String>> HOST_FUNCTIONS = Map.of(
            "java/lang/Math",
                    Set.of(
                            "sqrt",
                            "cbrt",
                            "sin",
                            "cos",
                            "tan",
                            "tanh",
                            "exp",
                            "log",
                            "log10",
                            "pow",
                            "fma",
                            "abs",
                            "min",
                            "max",
                            "floor",
                            "ceil",
                            "rint",
                            "round",
                            "signum",
                            "copySign",
                            "multiplyHigh",
                            "unsignedMultiplyHigh"),
            "java/lang/StrictMath", Set.of("sqrt"),
            "java/lang/Integer",
                    Set.of(
                            "bitCount",
                            "numberOfLeadingZeros",
                            "numberOfTrailingZeros",
                            "reverse",
                            "reverseBytes",
                            "compareUnsigned",
                            "compress",
                            "expand"),
            "java/lang/Long",
                    Set.of(
                            "bitCount",
                            "numberOfLeadingZeros",
                            "numberOfTrailingZeros",
                            "reverse",
                            "reverseBytes",
                            "compareUnsigned",
                            "compress",
                            "expand"),
            "java/lang/Short", Set.of("reverseBytes"),
            "java/lang/Character", Set.of("reverseBytes"),
            "java/lang/Float", Set.of("floatToRawIntBits", "floatToIntBits", "intBitsToFloat", "floatToFloat16"),
            "java/lang/Double", Set.of("doubleToRawLongBits", "doubleToLongBits", "longBitsToDouble"));

    private static final Access THREAD_STATE = Access.of('L', Access.VM_STATE);

    private final GraphBuilder parts;
    private final Builder builder;
    private final UnsafeIntrinsics unsafe;
    private final ArrayIntrinsics arrays;
    private final TextIntrinsics text;

    private final Map<GuestMethod, HostMethod> functions = new HashMap<>();

    Intrinsics(GraphBuilder parts) {
        this.parts = parts;
        this.builder = parts.builder;
        this.unsafe = new UnsafeIntrinsics(parts);
        this.arrays = new ArrayIntrinsics(parts);
        this.text = new TextIntrinsics(builder);
    }

    /** The call's result, or null if it must be made in the ordinary way. */
    @Nullable
    Node build(GuestMethod method, Node[] arguments) {
        if (!method.owner().loader().isBoot()) {
            return null;
        }
        String owner = method.owner().name();
        if (HOST_FUNCTIONS.getOrDefault(owner, Set.of()).contains(method.name())) {
            HostMethod function =
                    functions.computeIfAbsent(method, _ -> new HostMethod(owner, method.name(), method.descriptor()));
            return builder.callHost(Op.FUNCTION, Ops.registerKind(method.returnKind()), function, arguments.clone());
        }
        if (owner.equals("jdk/internal/misc/Unsafe")) {
            return unsafe.build(method, arguments);
        }
        Node built = owner.startsWith("java/") || owner.startsWith("jdk/internal/")
                ? build(nameOf(method), method, arguments)
                : null;
        return built != null ? built : parts.library.buildCall(method, arguments);
    }

    static String nameOf(GuestMethod method) {
        String owner = method.owner().name();
        return owner.substring(owner.lastIndexOf('/') + 1) + "." + method.name();
    }

    private @Nullable Node build(String name, GuestMethod method, Node[] arguments) {
        TypeBuilder types = parts.types;
        return switch (name) {
            case "Object.getClass" -> types.mirrorOf(arguments[0]);
            case "Object.hashCode", "System.identityHashCode" ->
                builder.callHost(Op.FUNCTION, 'I', Helpers.IDENTITY_HASH, builder.graph.env, arguments[0]);
            case "Thread.currentThread", "Thread.currentCarrierThread" -> currentThread(method);
            case "Thread.scopedValueCache" ->
                builder.load(THREAD_STATE, builder.graph.env, null, Env.SCOPED_VALUE_CACHE);
            case "Class.isInstance" ->
                builder.toInt(types.isOfShape(arguments[1], types.shapeOfMirror(arguments[0]), false));
            case "Class.cast" -> cast(arguments[0], arguments[1]);
            case "Class.isAssignableFrom" ->
                guessNonNull(arguments[1])
                        ? builder.toInt(
                                types.isSubtype(types.shapeOfMirror(arguments[1]), types.shapeOfMirror(arguments[0])))
                        : null;
            case "Reference.refersTo0", "PhantomReference.refersTo0" ->
                builder.toInt(builder.test(
                        Condition.EQ,
                        parts.objects.getField(method.owner().requireField("referent"), arguments[0]),
                        arguments[1]));
            case "Reference.reachabilityFence", "Thread.ensureMaterializedForStackWalk" ->
                done(builder.add(builder.graph.node(Op.KEEP_ALIVE, 'V', arguments[0])));
            case "Reflection.getCallerClass" -> inlinedCaller();
            case "Reflection.getClassAccessFlags" -> accessFlags(arguments[0]);
            case "MethodHandleImpl.isCompileConstant" -> builder.integer(arguments[0].isConstant() ? 1 : 0);
            case "MethodHandleImpl.profileBoolean" -> profiledBoolean(arguments[0], arguments[1]);
            case "Preconditions.checkIndex" -> checkIndex(arguments[0], arguments[1]);
            default -> {
                Node built = arrays.build(name, method, arguments);
                yield built != null ? built : text.build(name, method, arguments);
            }
        };
    }

    /** A lambda form is shared, but each guarding handle counts its own outcomes: false, then true. */
    private Node profiledBoolean(Node result, Node counts) {
        if (result.isConstant() || !counts.isConstant() || counts.is(0) || GuestArrays.length(counts.value) != 2) {
            return result;
        }
        boolean wasFalse = Memory.getInt(GuestArrays.elementAddress(counts.value, 0, 2)) != 0;
        boolean wasTrue = Memory.getInt(GuestArrays.elementAddress(counts.value, 1, 2)) != 0;
        if (wasFalse == wasTrue) {
            return result;
        }
        builder.guard(builder.test(wasTrue ? Condition.NE : Condition.EQ, result, builder.integer(0)));
        return builder.integer(wasTrue ? 1 : 0);
    }

    private @Nullable Node inlinedCaller() {
        Frame asker = builder.frame();
        for (Frame frame = asker.caller;
                frame != null && asker.code.method().isCallerSensitive();
                frame = frame.caller) {
            if (!Frames.onlyPassesCallOn(frame.code.method())) {
                return builder.constant('L', frame.code.method().owner().mirror());
            }
        }
        return null;
    }

    private @Nullable Node accessFlags(Node mirror) {
        GuestClass type = parts.types.constantClass(mirror);
        return type == null || type.isArray() ? null : builder.integer(type.accessFlags());
    }

    private Node done(Node effect) {
        return effect.kind == 'V' ? builder.graph.constant('J', 0) : effect;
    }

    private Node currentThread(GuestMethod method) {
        Node thread = builder.load(THREAD_STATE, builder.graph.env, null, Env.THREAD_OBJECT);
        thread.stamp = Stamp.of(method.owner(), true);
        return thread;
    }

    /** Guards on a test that would make the method throw, unless this call has thrown before. */
    boolean guess(Test test) {
        if (builder.frame().hasThrown() && !Boolean.TRUE.equals(builder.decide(test))) {
            return false;
        }
        builder.guard(test);
        return true;
    }

    boolean guessNonNull(Node reference) {
        return guess(builder.isNonNull(reference));
    }

    private @Nullable Node cast(Node mirror, Node object) {
        return guess(parts.types.isOfShape(object, parts.types.shapeOfMirror(mirror), true)) ? object : null;
    }

    private @Nullable Node checkIndex(Node index, Node length) {
        return index.kind == 'I'
                        && guess(builder.test(Condition.GE, length, builder.integer(0)))
                        && guess(builder.test(Condition.BELOW, index, length))
                ? index
                : null;
    }
}
