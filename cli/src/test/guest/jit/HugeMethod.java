// modes: comp stress
// Checks a hot generated method of almost 64 KB, full of array accesses and branches.
import java.lang.classfile.ClassFile;
import java.lang.classfile.Label;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.function.ToIntFunction;

public class HugeMethod {
    static class Loader extends ClassLoader {
        Class<?> define(byte[] b) {
            return defineClass(null, b, 0, b.length);
        }
    }

    public static void main(String[] args) throws Exception {
        ClassDesc ints = ConstantDescs.CD_int.arrayType();
        byte[] bytes = ClassFile.of().build(ClassDesc.of("Giant"), c -> {
            c.withFlags(ClassFile.ACC_PUBLIC).withInterfaceSymbols(ClassDesc.of("java.util.function.ToIntFunction"));
            c.withMethodBody(
                    "<init>",
                    ConstantDescs.MTD_void,
                    ClassFile.ACC_PUBLIC,
                    m -> m.aload(0)
                            .invokespecial(ConstantDescs.CD_Object, "<init>", ConstantDescs.MTD_void)
                            .return_());
            c.withMethodBody(
                    "applyAsInt",
                    MethodTypeDesc.of(ConstantDescs.CD_int, ConstantDescs.CD_Object),
                    ClassFile.ACC_PUBLIC,
                    m -> {
                        m.aload(1).checkcast(ints).astore(2).iconst_1().istore(3);
                        for (int i = 0; i < 2820; i++) {
                            Label skip = m.newLabel();
                            m.iload(3)
                                    .bipush(31)
                                    .imul()
                                    .aload(2)
                                    .bipush(i % 61)
                                    .iaload()
                                    .iadd()
                                    .istore(3);
                            m.iload(3)
                                    .ifge(skip)
                                    .aload(2)
                                    .bipush(i * 7 % 64)
                                    .iload(3)
                                    .sipush(i)
                                    .ixor()
                                    .iastore();
                            m.labelBinding(skip);
                        }
                        m.iload(3).ireturn();
                    });
        });
        var code = (java.lang.classfile.attribute.CodeAttribute)
                ClassFile.of().parse(bytes).methods().get(1).code().get();
        System.out.println("code length " + code.codeLength());
        ToIntFunction<Object> giant = (ToIntFunction<Object>)
                new Loader().define(bytes).getConstructor().newInstance();
        int[] state = new int[64];
        for (int i = 0; i < 64; i++) {
            state[i] = i * i;
        }
        for (int call = 1; call <= 3000; call++) {
            int r = giant.applyAsInt(state);
            if (call % 500 == 0) {
                System.out.println(call + " " + r + " " + java.util.Arrays.hashCode(state));
            }
        }
        try {
            giant.applyAsInt(new int[40]);
        } catch (ArrayIndexOutOfBoundsException e) {
            System.out.println(e.getMessage());
        }
    }
}
