// Checks a version-49 class with jsr/ret, dynamic constants, and hidden classes with class data.
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.StackMapsOption;
import static java.lang.classfile.instruction.DiscontinuedInstruction.JsrInstruction;
import static java.lang.classfile.instruction.DiscontinuedInstruction.RetInstruction;
import static java.lang.constant.ConstantDescs.BSM_CLASS_DATA;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.DEFAULT_NAME;
import static java.lang.constant.ConstantDescs.ofConstantBootstrap;

import java.lang.classfile.ClassFile;
import java.lang.classfile.Label;
import java.lang.constant.ClassDesc;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

public class OldAndNewBytecode {
    static class Loader extends ClassLoader {
        Class<?> define(byte[] b) {
            return defineClass(null, b, 0, b.length);
        }
    }

    static int bootstraps;

    private static String secret() {
        return "nest secret";
    }

    public static long constant(MethodHandles.Lookup l, String name, Class<?> type, int seed) {
        bootstraps++;
        return ((long) seed << 32) + name.length();
    }

    public static void main(String[] args) throws Throwable {
        int flags = ACC_PUBLIC | ACC_STATIC;
        ClassDesc self = ClassDesc.of("OldAndNewBytecode");
        Class<?> old = new Loader()
                .define(ClassFile.of(StackMapsOption.DROP_STACK_MAPS)
                        .build(
                                ClassDesc.of("Vintage"),
                                c -> c.withVersion(49, 0)
                                        .withFlags(ACC_PUBLIC)
                                        .withMethodBody("f", MethodTypeDesc.of(CD_int, CD_int), flags, m -> {
                                            Label sub = m.newLabel(), small = m.newLabel();
                                            m.with(JsrInstruction.of(sub))
                                                    .iload(0)
                                                    .bipush(20)
                                                    .if_icmplt(small)
                                                    .with(JsrInstruction.of(sub))
                                                    .labelBinding(small)
                                                    .iload(0)
                                                    .ireturn();
                                            m.labelBinding(sub)
                                                    .astore(1)
                                                    .iload(0)
                                                    .iconst_3()
                                                    .imul()
                                                    .istore(0)
                                                    .iinc(0, 1)
                                                    .with(RetInstruction.of(1));
                                        })));
        for (int v : new int[] {2, 7, -4}) {
            System.out.println(
                    "jsr " + v + " -> " + old.getMethod("f", int.class).invoke(null, v));
        }
        var condy =
                DynamicConstantDesc.ofNamed(ofConstantBootstrap(self, "constant", CD_long, CD_int), "abc", CD_long, 5);
        Class<?> modern = new Loader()
                .define(ClassFile.of()
                        .build(
                                ClassDesc.of("Modern"),
                                c -> c.withFlags(ACC_PUBLIC)
                                        .withMethodBody(
                                                "f",
                                                MethodTypeDesc.of(CD_long),
                                                flags,
                                                m -> m.ldc(condy)
                                                        .ldc(condy)
                                                        .ladd()
                                                        .lreturn())
                                        .withMethodBody(
                                                "type",
                                                MethodTypeDesc.of(CD_Object),
                                                flags,
                                                m -> m.ldc(MethodTypeDesc.ofDescriptor("(I[J)V"))
                                                        .areturn())));
        System.out.println("ldc type " + modern.getMethod("type").invoke(null) + ", bootstraps " + bootstraps);
        for (int i = 0; i < 2; i++) {
            System.out.println("condy " + modern.getMethod("f").invoke(null) + ", bootstraps " + bootstraps);
        }
        byte[] ghost = ClassFile.of()
                .build(
                        ClassDesc.of("Ghost"),
                        c -> c.withMethodBody(
                                        "data",
                                        MethodTypeDesc.of(CD_String),
                                        flags,
                                        m -> m.ldc(DynamicConstantDesc.ofNamed(BSM_CLASS_DATA, DEFAULT_NAME, CD_String))
                                                .areturn())
                                .withMethodBody(
                                        "peek",
                                        MethodTypeDesc.of(CD_String),
                                        flags,
                                        m -> m.invokestatic(self, "secret", MethodTypeDesc.of(CD_String))
                                                .areturn()));
        MethodType text = MethodType.methodType(String.class);
        for (var options : new MethodHandles.Lookup.ClassOption[][] {{MethodHandles.Lookup.ClassOption.NESTMATE}, {}}) {
            MethodHandles.Lookup l = MethodHandles.lookup()
                    .defineHiddenClassWithClassData(ghost, "data" + options.length, true, options);
            Class<?> h = l.lookupClass();
            System.out.println(
                    h.isHidden() + " " + h.getCanonicalName() + " " + (h.getNestHost() == OldAndNewBytecode.class) + " "
                            + l.findStatic(h, "data", text).invoke());
            try {
                System.out.println(l.findStatic(h, "peek", text).invoke());
            } catch (IllegalAccessError e) {
                System.out.println("not a nestmate");
            }
        }
        try {
            Class.forName("Ghost");
        } catch (ClassNotFoundException e) {
            System.out.println("hidden from forName");
        }
    }
}
