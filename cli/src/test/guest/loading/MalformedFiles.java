// Checks ClassFormatError on truncated and garbled class files, and VerifyError on ill-typed methods.
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.StackMapsOption;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Arrays;
import java.util.TreeSet;
import java.util.function.Consumer;

public class MalformedFiles {
    static class Loader extends ClassLoader {
        Class<?> define(byte[] b) {
            return defineClass(null, b, 0, b.length);
        }
    }

    static String outcome(byte[] b) {
        try {
            Loader l = new Loader();
            Class.forName(l.define(b).getName(), true, l);
            return "accepted";
        } catch (LinkageError | ClassNotFoundException e) {
            return e.getClass().getName();
        }
    }

    static byte[] method(String descriptor, Consumer<CodeBuilder> code) {
        return ClassFile.of(StackMapsOption.DROP_STACK_MAPS)
                .build(
                        ClassDesc.of("Sample"),
                        c -> c.withMethodBody("m", MethodTypeDesc.ofDescriptor(descriptor), ACC_STATIC, code));
    }

    static void verify(String label, String descriptor, Consumer<CodeBuilder> code) {
        System.out.println(label + ": " + outcome(method(descriptor, code)));
    }

    static void patch(String label, byte[] good, int at, int value) {
        byte[] b = good.clone();
        b[at] = (byte) value;
        System.out.println(label + ": " + outcome(b));
    }

    public static void main(String[] args) {
        byte[] good = method("(I)I", m -> m.iload(0).ireturn());
        String text = new String(good, java.nio.charset.StandardCharsets.ISO_8859_1);
        TreeSet<String> truncated = new TreeSet<>();
        for (int n = 0; n < good.length; n++) {
            truncated.add(outcome(Arrays.copyOf(good, n)));
        }
        System.out.println("whole: " + outcome(good) + ", truncated: " + truncated + ", padded: "
                + outcome(Arrays.copyOf(good, good.length + 1)));
        patch("magic", good, 3, 0);
        patch("ancient version", good, 7, 44);
        patch("constant tag", good, 10, 99);
        patch("bad UTF-8", good, text.indexOf("Sample"), 0xff);
        patch("descriptor", good, text.indexOf("(I)I") + 1, 'Q');
        patch("no Code attribute", good, text.indexOf("Code"), 'K');
        patch("unknown opcode", good, text.indexOf("\u001a\u00ac"), 0xf0);
        patch("stack underflow", good, text.indexOf("\u001a\u00ac"), 0);
        patch("max_stack too small", good, text.indexOf("\u001a\u00ac") - 7, 0);
        verify("int as reference", "(I)Ljava/lang/Object;", m -> m.iload(0).areturn());
        verify("reference as int", "(Ljava/lang/Object;)I", m -> m.iload(0).ireturn());
        verify("float added as int", "()I", m -> m.fconst_1().iconst_1().iadd().ireturn());
        verify("missing result", "()I", m -> m.return_());
        verify("half of a long", "(J)I", m -> m.iload(1).ireturn());
        verify("unset local", "()I", m -> m.iconst_0().istore(1).iload(0).ireturn());
        verify("falls off the end", "()V", m -> m.nop());
        verify(
                "wrong result class",
                "(Ljava/lang/Object;)Ljava/lang/String;",
                m -> m.aload(0).areturn());
        verify(
                "wrong receiver",
                "(Ljava/lang/Integer;)I",
                m -> m.aload(0)
                        .invokevirtual(CD_String, "length", MethodTypeDesc.of(CD_int))
                        .ireturn());
        verify(
                "unconstructed object",
                "()Ljava/lang/Object;",
                m -> m.new_(CD_Object).areturn());
        verify("throws a string", "()V", m -> m.ldc("s").athrow());
        verify("wrong array kind", "([J)I", m -> m.aload(0).iconst_0().iaload().ireturn());
        verify("length of a string", "()I", m -> m.ldc("s").arraylength().ireturn());
        verify("branch without frame", "(I)V", m -> {
            Label l = m.newLabel();
            m.iload(0).ifeq(l).nop().labelBinding(l).return_();
        });
        verify(
                "object as interface",
                "(Ljava/lang/Object;)Ljava/lang/Runnable;",
                m -> m.aload(0).areturn());
    }
}
