package dev.belljar.jit.build;

import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.HostMethod;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.runtime.Base64Routines;
import dev.belljar.jit.runtime.BigNumberRoutines;
import dev.belljar.jit.runtime.CipherRoutines;
import dev.belljar.jit.runtime.DigestRoutines;
import dev.belljar.jit.runtime.SortRoutines;
import dev.belljar.jit.runtime.TextOperations;
import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Builds the routines for which HotSpot has hand-written machine code as calls that borrow the host's. If the host refuses
 * the arguments, the method is called as it stands.
 */
final class LibraryIntrinsics {
    private static final Set<String> PACKAGES =
            Set.of("java/math", "java/util", "sun/security/provider", "com/sun/crypto/provider");

    private static final String AES = "com/sun/crypto/provider/AESCrypt";

    private final GraphBuilder parts;
    private final Builder builder;

    LibraryIntrinsics(GraphBuilder parts) {
        this.parts = parts;
        this.builder = parts.builder;
    }

    /** The result of a call, or null if the method is no such routine. */
    @Nullable
    Node buildCall(GuestMethod method, Node[] arguments) {
        return build(new Call(method, arguments, false));
    }

    /** Starts the routine's own code, for callers that are not compiled. The current path goes on if the host refuses. */
    void buildEntry(GuestMethod method, Node[] arguments) {
        build(new Call(method, arguments, true));
    }

    private @Nullable Node build(Call call) {
        GuestClass owner = call.method.owner();
        // Where bytecodes are counted, both tiers must run the same ones.
        if (builder.vm.fuel() != null || !owner.loader().isBoot() || !PACKAGES.contains(owner.packageName())) {
            return null;
        }
        Node[] arguments = call.arguments;
        return switch (Intrinsics.nameOf(call.method)) {
            case "BigInteger.implMultiplyToLen" ->
                call.borrow(BigNumberRoutines.class, "multiply", _ -> arguments[4], arguments);
            case "BigInteger.implSquareToLen" ->
                call.borrow(BigNumberRoutines.class, "square", _ -> arguments[2], Arrays.copyOf(arguments, 3));
            case "BigInteger.implMontgomeryMultiply" ->
                call.borrow(BigNumberRoutines.class, "montgomery", _ -> arguments[5], arguments);
            case "BigInteger.implMontgomerySquare" ->
                call.borrow(BigNumberRoutines.class, "montgomery", _ -> arguments[4], call.after(0, arguments[0]));
            case "SHA.implCompress0" -> call.digest("sha1");
            case "SHA2.implCompress0" -> call.digest("sha256");
            case "SHA5.implCompress0" -> call.digest("sha512");
            case "CipherBlockChaining.implEncrypt" -> call.chained(true);
            case "CipherBlockChaining.implDecrypt" -> call.chained(false);
            case "CounterMode.implCrypt" -> call.counted();
            case "GHASH.processBlocks" -> call.borrow(CipherRoutines.class, "hash", call::answer, arguments);
            case "ChaCha20Cipher.implChaCha20Block" ->
                call.borrow(CipherRoutines.class, "chaCha20", call::answer, arguments);
            case "Base64$Encoder.encodeBlock" ->
                call.borrow(Base64Routines.class, "encode", call::answer, call.after(1));
            case "Base64$Decoder.decodeBlock" ->
                call.borrow(Base64Routines.class, "decode", call::answer, call.after(1));
            case "DualPivotQuicksort.sort" -> call.sort();
            default -> null;
        };
    }

    /** One call of such a routine. */
    private final class Call {
        private final GuestMethod method;
        private final Node[] arguments;
        private final boolean atEntry;

        Call(GuestMethod method, Node[] arguments, boolean atEntry) {
            this.atEntry = atEntry;
            this.method = method;
            this.arguments = arguments;
        }

        Node borrow(Class<?> owner, String routine, UnaryOperator<Node> result, Node... inputs) {
            Node answer = builder.callHost(Op.LEAF_CALL, 'J', HostMethod.of(owner, routine), inputs.clone());
            Builder.Arms arms =
                    builder.branch(builder.test(Condition.NE, answer, builder.constant('J', TextOperations.REFUSED)));
            if (atEntry) {
                builder.resume(arms.ifTrue());
                builder.end(builder.graph.node(Op.RETURN, 'V', result.apply(answer)));
                builder.resume(arms.ifFalse());
                return answer;
            }
            Join join = new Join(builder);
            join.addPath(arms.ifTrue(), () -> result.apply(answer));
            join.addPath(arms.ifFalse(), () -> parts.calls.callDirectly(method, arguments));
            return join.finish();
        }

        Node answer(Node answer) {
            return method.returnKind() == 'V'
                    ? builder.graph.constant('J', 0)
                    : builder.arithmetic(Bytecodes.L2I, answer);
        }

        /** These values, and then the arguments from an index on. */
        Node[] after(int firstArgument, Node... values) {
            List<Node> all = new ArrayList<>(List.of(values));
            all.addAll(List.of(arguments).subList(firstArgument, arguments.length));
            return all.toArray(new Node[0]);
        }

        private Node field(String name) {
            return parts.objects.getField(method.owner().requireField(name), arguments[0]);
        }

        Node digest(String routine) {
            return borrow(DigestRoutines.class, routine, this::answer, after(1, field("state")));
        }

        @Nullable
        Node chained(boolean encrypts) {
            Node keys = aesKeys();
            return keys == null
                    ? null
                    : borrow(
                            CipherRoutines.class,
                            "chained",
                            _ -> arguments[3],
                            after(1, builder.integer(encrypts ? 1 : 0), keys, field("r")));
        }

        @Nullable
        Node counted() {
            Node keys = aesKeys();
            UnaryOperator<Node> result = used -> {
                parts.objects.putField(method.owner().requireField("used"), arguments[0], answer(used));
                return arguments[3];
            };
            return keys == null
                    ? null
                    : borrow(
                            CipherRoutines.class,
                            "counted",
                            result,
                            after(1, keys, field("counter"), field("encryptedCounter"), field("used")));
        }

        /** The round keys of a mode's cipher. At run time they are null for another cipher than AES. */
        private @Nullable Node aesKeys() {
            GuestClass aes = builder.vm.loading().findLoaded(method.owner().loader(), AES);
            if (aes == null) {
                return null;
            }
            GuestClass mode = Objects.requireNonNull(method.owner().superclass());
            Node cipher = parts.objects.getField(mode.requireField("embeddedCipher"), arguments[0]);
            Builder.Arms arms = builder.branch(parts.types.isInstance(cipher, aes));
            Join join = new Join(builder);
            join.addPath(arms.ifTrue(), () -> parts.objects.getField(aes.requireField("K"), cipher));
            join.addPath(arms.ifFalse(), builder::nullReference);
            return join.finish();
        }

        @Nullable
        Node sort() {
            if (!method.argumentKinds().equals("LLIII")) {
                return null;
            }
            char kind = Descriptors.parameterTypes(method.descriptor()).get(1).charAt(1);
            return borrow(
                    SortRoutines.class,
                    "sort",
                    this::answer,
                    builder.integer(kind),
                    arguments[0],
                    arguments[1],
                    arguments[3],
                    arguments[4]);
        }
    }
}
