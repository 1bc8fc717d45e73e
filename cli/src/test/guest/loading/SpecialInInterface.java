// modes: comp
// The verifier takes any object for an interface, so invokespecial in an interface must test its receiver as it runs.
import static java.lang.classfile.ClassFile.ACC_ABSTRACT;
import static java.lang.classfile.ClassFile.ACC_INTERFACE;
import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

public class SpecialInInterface {
    public interface Parent {
        default long inherited(long x) {
            return x + 1;
        }
    }

    static final ClassDesc PARENT = ClassDesc.of("SpecialInInterface$Parent");
    static final ClassDesc CHILD = ClassDesc.of("SpecialChild");
    static final MethodTypeDesc LONG_TO_LONG = MethodTypeDesc.of(CD_long, CD_long);

    static void addCaller(ClassBuilder c, ClassDesc owner, String target) {
        c.withMethodBody(
                "call_" + target,
                MethodTypeDesc.of(CD_long, CHILD),
                ACC_PUBLIC | ACC_STATIC,
                m -> m.aload(0)
                        .lconst_1()
                        .invokespecial(owner, target, LONG_TO_LONG, true)
                        .lreturn());
    }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        Class<?> child = lookup.defineClass(ClassFile.of().build(CHILD, c -> {
            c.withFlags(ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT).withInterfaceSymbols(PARENT);
            c.withMethodBody(
                    "own", LONG_TO_LONG, ACC_PRIVATE, m -> m.lload(1).lneg().lreturn());
            addCaller(c, CHILD, "own");
            addCaller(c, PARENT, "inherited");
            addCaller(c, CHILD, "missing");
        }));
        Class<?> implementer = lookup.defineClass(ClassFile.of().build(ClassDesc.of("SpecialImplementer"), c -> {
            c.withInterfaceSymbols(CHILD);
            c.withMethodBody(
                    INIT_NAME,
                    MTD_void,
                    ACC_PUBLIC,
                    m -> m.aload(0)
                            .invokespecial(CD_Object, INIT_NAME, MTD_void)
                            .return_());
        }));
        Object good = implementer.getConstructor().newInstance();
        for (String target : new String[] {"own", "inherited", "missing"}) {
            // An explicit cast to an interface tests nothing.
            MethodHandle caller = MethodHandles.explicitCastArguments(
                    lookup.findStatic(child, "call_" + target, MethodType.methodType(long.class, child)),
                    MethodType.methodType(long.class, Object.class));
            for (Object receiver : new Object[] {good, "text", new Parent() {}, null, good}) {
                if (receiver == null && target.equals("missing")) {
                    // HotSpot's tiers disagree on which error comes first.
                    continue;
                }
                String outcome = "";
                for (int i = 0; i < (receiver == good && !target.equals("missing") ? 20_000 : 200); i++) {
                    try {
                        outcome = Long.toString((long) caller.invokeExact(receiver));
                    } catch (IllegalAccessError e) {
                        outcome = e.toString();
                    } catch (NoSuchMethodError | NullPointerException e) {
                        outcome = e.getClass().getName();
                    }
                }
                System.out.println(target + ": " + outcome);
            }
        }
    }
}
