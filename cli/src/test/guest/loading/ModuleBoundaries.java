// Checks module names, exports and opens, and that closed packages refuse reflective and direct access.
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.TreeSet;

public class ModuleBoundaries {
    static class Loader extends ClassLoader {
        Class<?> define(byte[] b) {
            return defineClass(null, b, 0, b.length);
        }
    }

    static void attempt(String label, java.util.concurrent.Callable<Object> c) {
        try {
            System.out.println(label + ": " + c.call());
        } catch (Exception e) {
            System.out.println(label + ": "
                    + (e instanceof InvocationTargetException ? e.getCause() : e)
                            .getClass()
                            .getName());
        }
    }

    public static void main(String[] args) {
        Module base = Object.class.getModule(),
                mine = ModuleBoundaries.class.getModule(),
                sql = java.sql.Date.class.getModule();
        for (Class<?> c : new Class<?>[] {
            int.class, String[].class, java.sql.Date[].class, java.util.logging.Level.class, ModuleBoundaries.class
        }) {
            System.out.println(c.getSimpleName() + " in " + c.getModule().getName() + " boot layer "
                    + (c.getModule().getLayer() == ModuleLayer.boot()));
        }
        System.out.println(base.isExported("java.util") + " " + base.isOpen("java.util") + " "
                + base.isExported("jdk.internal.misc", mine) + " " + mine.isOpen("any"));
        System.out.println(mine.canRead(sql) + " " + sql.canRead(base) + " " + base.canRead(sql) + " "
                + (mine == ClassLoader.getSystemClassLoader().getUnnamedModule()));
        System.out.println(new TreeSet<>(sql.getPackages()) + " "
                + sql.getDescriptor().requires().stream()
                        .map(r -> r.name())
                        .sorted()
                        .toList());
        attempt("private field", () -> {
            String.class.getDeclaredField("value").setAccessible(true);
            return "opened";
        });
        attempt(
                "trySetAccessible",
                () -> ArrayList.class.getDeclaredField("size").trySetAccessible() + " "
                        + ArrayList.class.getMethod("size").trySetAccessible());
        attempt("private lookup", () -> MethodHandles.privateLookupIn(String.class, MethodHandles.lookup()));
        attempt("internal class", () -> Class.forName("jdk.internal.misc.VM").getName());
        attempt(
                "internal call",
                () -> Class.forName("jdk.internal.misc.VM")
                        .getMethod("isBooted")
                        .invoke(null));
        attempt("opening from outside", () -> base.addOpens("java.lang", mine));
        attempt("by module", () -> Class.forName(sql, "java.sql.Time") + " " + Class.forName(base, "java.sql.Time"));
        attempt("class resource", () -> Object.class.getResource("Object.class").toString());
        MethodTypeDesc test = MethodTypeDesc.of(ConstantDescs.CD_boolean);
        byte[] caller = ClassFile.of()
                .build(
                        ClassDesc.of("Caller"),
                        c -> c.withFlags(ClassFile.ACC_PUBLIC)
                                .withMethodBody(
                                        "f",
                                        test,
                                        ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC,
                                        m -> m.invokestatic(ClassDesc.of("jdk.internal.misc.VM"), "isBooted", test)
                                                .ireturn()));
        attempt(
                "internal bytecode call",
                () -> new Loader().define(caller).getMethod("f").invoke(null));
    }
}
