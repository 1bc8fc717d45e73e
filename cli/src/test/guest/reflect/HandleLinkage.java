// vm: -esa
// Checks how handle constants, dynamic constants and call sites link and fail, with the library's assertions on.
import static java.lang.constant.ConstantDescs.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.classfile.*;
import java.lang.classfile.constantpool.*;
import java.lang.constant.*;
import java.lang.invoke.*;
import java.util.*;
import java.util.function.*;

public class HandleLinkage {
    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    static final ClassDesc SELF = ClassDesc.of("HandleLinkage");
    static int bootstraps;

    static class Statics {
        static long number = 7;
        static String text = "seven";
    }

    interface Greeter {
        default String greet() {
            return "default";
        }

        private String whisper() {
            return "private";
        }
    }

    interface Polite extends Greeter {}

    abstract static class Partial implements Polite, Runnable {}

    static final class Whole extends Partial {
        public void run() {}
    }

    interface Action {
        Object run() throws Throwable;
    }

    static void show(String what, Action action) {
        try {
            System.out.println(what + ": " + action.run());
        } catch (Throwable t) {
            System.out.println(what + ": " + t.getClass().getName()
                    + (t.getCause() == null
                            ? ""
                            : " from " + t.getCause().getClass().getName()));
        }
    }

    static Object echo(MethodHandles.Lookup lookup, String name, Class<?> type, Object... arguments) {
        bootstraps++;
        return switch (name) {
            case "first" -> arguments[0];
            case "none" -> null;
            case "array" -> new int[] {1, 2};
            case "fail" -> throw new IllegalStateException();
            default -> Arrays.deepToString(arguments);
        };
    }

    static CallSite site(MethodHandles.Lookup lookup, String name, MethodType type, Object argument) {
        bootstraps++;
        return name.equals("null")
                ? null
                : new ConstantCallSite(
                        MethodHandles.constant(Object.class, Arrays.deepToString(new Object[] {argument})));
    }

    static DynamicConstantDesc<?> dynamic(String name, ClassDesc type, ConstantDesc... arguments) {
        return DynamicConstantDesc.ofNamed(
                ofConstantBootstrap(SELF, "echo", CD_Object, CD_Object.arrayType()), name, type, arguments);
    }

    static byte[] classWith(ClassDesc result, Consumer<CodeBuilder> body) {
        return ClassFile.of()
                .build(
                        ClassDesc.of("Generated"),
                        type -> type.withMethodBody("run", MethodTypeDesc.of(result), ClassFile.ACC_STATIC, code -> {
                            body.accept(code);
                            code.return_(TypeKind.from(result));
                        }));
    }

    /** Runs the class's method twice, as a failure must recur and a bootstrap method must not. */
    static void run(String what, ClassDesc result, byte[] bytes) throws Throwable {
        MethodHandles.Lookup hidden = LOOKUP.defineHiddenClass(bytes, true);
        MethodHandle run =
                hidden.findStatic(hidden.lookupClass(), "run", methodType(result.resolveConstantDesc(LOOKUP)));
        bootstraps = 0;
        show(what, () -> run.invoke());
        show("  again", () -> {
            try {
                return run.invoke();
            } catch (LinkageError e) {
                return e.getClass().getName();
            }
        });
        System.out.println("  bootstraps " + bootstraps);
    }

    static void load(String what, ClassDesc type, ConstantDesc constant) throws Throwable {
        run(what, type, classWith(type, code -> code.ldc(constant)));
    }

    static void call(String name, ConstantDesc argument) throws Throwable {
        DynamicCallSiteDesc site = DynamicCallSiteDesc.of(
                ofCallsiteBootstrap(SELF, "site", CD_CallSite, CD_Object),
                name,
                MethodTypeDesc.of(CD_Object),
                argument);
        run("call site " + name, CD_Object, classWith(CD_Object, code -> code.invokedynamic(site)));
    }

    static void handle(DirectMethodHandleDesc.Kind kind, ClassDesc owner, String name, String descriptor)
            throws Throwable {
        load(kind + " " + name, CD_Object, MethodHandleDesc.of(kind, owner, name, descriptor));
    }

    /** The builder cannot make a cycle, so the constant's one argument, the last item of the file, is patched. */
    static void cyclicConstant() throws Throwable {
        int[] index = new int[1];
        byte[] bytes = classWith(CD_Object, code -> {
            LoadableConstantEntry entry = code.constantPool().loadableConstantEntry(dynamic("all", CD_Object, 1));
            index[0] = entry.index();
            code.ldc(entry);
        });
        bytes[bytes.length - 1] = (byte) index[0];
        run("cycle", CD_Object, bytes);
    }

    public static void main(String[] args) throws Throwable {
        load(
                "arguments",
                CD_Object,
                dynamic(
                        "all",
                        CD_Object,
                        1,
                        2L,
                        3f,
                        4d,
                        "five",
                        CD_int.arrayType(),
                        MethodTypeDesc.of(CD_void, CD_String),
                        dynamic("first", CD_long, 6),
                        NULL,
                        TRUE));
        load("widened", CD_double, dynamic("first", CD_double, 3));
        load("null", CD_Object, dynamic("none", CD_String));
        load("null as int", CD_int, dynamic("none", CD_int));
        load("wrong type", CD_Object, dynamic("first", CD_String, 3));
        load("failing", CD_Object, dynamic("all", CD_Object, dynamic("fail", CD_Object)));
        load("missing type", CD_Object, MethodTypeDesc.of(ClassDesc.of("Missing")));
        load("hidden type", CD_Object, MethodTypeDesc.of(ClassDesc.of("java.lang.AbstractStringBuilder")));
        cyclicConstant();
        call("array", dynamic("array", CD_Object));
        call("nothing", NULL);
        call("null", 1);
        handle(DirectMethodHandleDesc.Kind.VIRTUAL, CD_String, "length", "()I");
        handle(DirectMethodHandleDesc.Kind.STATIC, CD_String, "length", "()I");
        handle(DirectMethodHandleDesc.Kind.VIRTUAL, CD_String, "missing", "()I");
        handle(DirectMethodHandleDesc.Kind.VIRTUAL, CD_String, "coder", "()B");
        handle(DirectMethodHandleDesc.Kind.VIRTUAL, CD_List, "size", "()I");
        handle(DirectMethodHandleDesc.Kind.STATIC, CD_List, "of", "()Ljava/util/List;");
        handle(DirectMethodHandleDesc.Kind.VIRTUAL, CD_int.arrayType(), "clone", "()Ljava/lang/Object;");
        handle(DirectMethodHandleDesc.Kind.VIRTUAL, CD_MethodHandle, "invokeExact", "(I)J");
        handle(DirectMethodHandleDesc.Kind.GETTER, CD_String, "hash", "I");
        handle(DirectMethodHandleDesc.Kind.GETTER, CD_Integer, "MAX_VALUE", "I");
        handle(DirectMethodHandleDesc.Kind.STATIC_SETTER, CD_Integer, "MAX_VALUE", "I");

        for (Class<?> owner : List.of(Greeter.class, Polite.class, Partial.class, Whole.class)) {
            for (String name : List.of("greet", "whisper", "toString")) {
                show(
                        owner.getSimpleName() + "." + name,
                        () -> LOOKUP.revealDirect(LOOKUP.findVirtual(owner, name, methodType(String.class))));
            }
            show(
                    "  call",
                    () -> LOOKUP.findVirtual(owner, "greet", methodType(String.class))
                            .invoke(new Whole()));
        }
        show(
                "wrong receiver",
                () -> LOOKUP.findVirtual(Polite.class, "greet", methodType(String.class))
                        .invoke(new Greeter() {}));
        show("initialiser", () -> LOOKUP.findStatic(Statics.class, "<clinit>", methodType(void.class)));
        show("injected field", () -> LOOKUP.findGetter(Class.class, "vm.id", int.class));
        show(
                "public lookup",
                () -> MethodHandles.publicLookup().findVirtual(String.class, "coder", methodType(byte.class)));
        for (VarHandle field : List.of(
                LOOKUP.findStaticVarHandle(Statics.class, "number", long.class),
                LOOKUP.findStaticVarHandle(Statics.class, "text", String.class))) {
            show("static", () -> field.get() + " " + field.describeConstable().orElseThrow());
        }
    }
}
