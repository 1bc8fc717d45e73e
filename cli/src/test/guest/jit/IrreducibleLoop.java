// modes: comp stress
// Checks a hot loop with two entry points, and a hot loop that keeps values on the operand stack.
import java.lang.classfile.ClassFile;
import java.lang.classfile.Label;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Method;

public class IrreducibleLoop {
    static class Loader extends ClassLoader {
        Class<?> define(byte[] b) {
            return defineClass(null, b, 0, b.length);
        }
    }

    public static void main(String[] args) throws Exception {
        MethodTypeDesc type = MethodTypeDesc.of(ConstantDescs.CD_long, ConstantDescs.CD_int);
        int flags = ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC;
        byte[] bytes = ClassFile.of().build(ClassDesc.of("Knots"), c -> {
            c.withFlags(ClassFile.ACC_PUBLIC);
            c.withMethodBody("twoEntries", type, flags, m -> {
                Label first = m.newLabel(), second = m.newLabel(), end = m.newLabel();
                m.lconst_1().lstore(1).iload(0).iconst_1().iand().ifne(second);
                m.labelBinding(first)
                        .lload(1)
                        .ldc(33L)
                        .lmul()
                        .lstore(1)
                        .iinc(0, -1)
                        .iload(0)
                        .ifle(end);
                m.labelBinding(second)
                        .lload(1)
                        .iload(0)
                        .i2l()
                        .lxor()
                        .lstore(1)
                        .iinc(0, -2)
                        .iload(0)
                        .ifgt(first);
                m.labelBinding(end).lload(1).lreturn();
            });
            c.withMethodBody("onStack", type, flags, m -> {
                Label head = m.newLabel();
                m.ldc("carried").ldc(2.5).lconst_0();
                m.labelBinding(head).iload(0).i2l().ladd().iinc(0, -1).iload(0).ifgt(head);
                m.dup2_x2().pop2().d2l().lmul().dup2_x1().pop2();
                m.invokevirtual(ConstantDescs.CD_String, "length", MethodTypeDesc.ofDescriptor("()I"))
                        .i2l()
                        .ladd()
                        .lreturn();
            });
        });
        Class<?> knots = new Loader().define(bytes);
        for (String name : new String[] {"twoEntries", "onStack"}) {
            Method m = knots.getMethod(name, int.class);
            System.out.println(name + " long runs " + m.invoke(null, 3_000_000) + " " + m.invoke(null, 3_000_001));
            long sum = 0;
            for (int i = 0; i < 30_000; i++) {
                sum += (Long) m.invoke(null, i % 50);
            }
            System.out.println(name + " short runs " + sum);
        }
    }
}
