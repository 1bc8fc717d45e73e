// Checks the errors raised when a class refers to members that are missing, inaccessible or of the wrong kind.
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

public class LinkageFailures {
    public static class Lib {
        public int field;
        public static final int FIXED = "a".length();

        private static void secret() {}

        static void local() {}

        public void virtual() {}

        public static void plain() {}
    }

    public abstract static class Shape {
        public Shape() {}

        public abstract void draw();
    }

    static final ClassDesc LIB = ClassDesc.of("LinkageFailures$Lib"),
            SHAPE = ClassDesc.of("LinkageFailures$Shape"),
            RUNNABLE = ClassDesc.of("java.lang.Runnable");
    static final Map<String, byte[]> FILES = new HashMap<>();
    static final ClassLoader LOADER = new ClassLoader() {
        @Override
        protected Class<?> findClass(String n) throws ClassNotFoundException {
            byte[] b = FILES.get(n);
            if (b == null) {
                throw new ClassNotFoundException(n);
            }
            return defineClass(n, b, 0, b.length);
        }
    };

    static void add(String name, Consumer<ClassBuilder> body) {
        FILES.put(name, ClassFile.of().build(ClassDesc.of(name), c -> body.accept(c.withFlags(ACC_PUBLIC))));
    }

    static void load(String name, Consumer<ClassBuilder> body) throws Exception {
        add(name, body);
        try {
            System.out.println(name + ": " + LOADER.loadClass(name));
        } catch (LinkageError e) {
            System.out.println(name + ": " + e.getClass().getName());
        }
    }

    static void run(String name, Consumer<CodeBuilder> code) throws Exception {
        add(
                name,
                c -> c.withMethodBody("go", MTD_void, ACC_PUBLIC | ACC_STATIC, m -> {
                    code.accept(m);
                    m.return_();
                }));
        try {
            LOADER.loadClass(name).getMethod("go").invoke(null);
            System.out.println(name + ": ran");
        } catch (InvocationTargetException e) {
            System.out.println(name + ": " + e.getCause().getClass().getName());
        }
    }

    public static void main(String[] args) throws Exception {
        run("Fine", m -> m.invokestatic(LIB, "plain", MTD_void));
        run("NoMethod", m -> m.invokestatic(LIB, "plain", MethodTypeDesc.of(CD_int)));
        run("NoField", m -> m.getstatic(LIB, "FIXED", CD_long));
        run("NoClass", m -> m.new_(ClassDesc.of("Absent")));
        run("PrivateMethod", m -> m.invokestatic(LIB, "secret", MTD_void));
        run("PackageMethod", m -> m.invokestatic(LIB, "local", MTD_void));
        run("FinalField", m -> m.iconst_0().putstatic(LIB, "FIXED", CD_int));
        run("FieldNotStatic", m -> m.getstatic(LIB, "field", CD_int));
        run("MethodNotStatic", m -> m.invokestatic(LIB, "virtual", MTD_void));
        run("ClassAsInterface", m -> m.aconst_null().invokeinterface(LIB, "virtual", MTD_void));
        run("NotImplemented", m -> m.ldc("text").invokeinterface(RUNNABLE, "run", MTD_void));
        run("NewAbstract", m -> m.new_(SHAPE));
        load(
                "Blank",
                c -> c.withSuperclass(SHAPE)
                        .withMethodBody(
                                "<init>",
                                MTD_void,
                                ACC_PUBLIC,
                                m -> m.aload(0)
                                        .invokespecial(SHAPE, "<init>", MTD_void)
                                        .return_()));
        run(
                "NoBody",
                m -> m.new_(ClassDesc.of("Blank"))
                        .dup()
                        .invokespecial(ClassDesc.of("Blank"), "<init>", MTD_void)
                        .invokevirtual(SHAPE, "draw", MTD_void));
        add("Egg", c -> c.withSuperclass(ClassDesc.of("Hen")));
        load("Hen", c -> c.withSuperclass(ClassDesc.of("Egg")));
        load("ExtendsFinal", c -> c.withSuperclass(CD_String));
        load("ExtendsInterface", c -> c.withSuperclass(RUNNABLE));
        load("ImplementsClass", c -> c.withInterfaceSymbols(LIB));
        load("FromTheFuture", c -> c.withVersion(99, 0));
    }
}
