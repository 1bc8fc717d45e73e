// vm: -ea -da:ClassQueries$Member -esa -da:java.util...
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;

/** What {@code Class} says of each kind of type. */
public class ClassQueries {
    sealed interface Closed permits Point, Choice {}

    record Point(int x) implements Closed {}

    enum Choice implements Closed {
        ONE {}
    }

    protected static class Member implements Serializable {}

    static class Initialised extends Member {
        static final Object VALUE = new Object();
    }

    static class Inheriting extends Initialised {}

    public static void main(String[] args) {
        class Local {}
        Class<?>[] types = {
            int.class,
            void.class,
            int[][].class,
            Member[].class,
            Object.class,
            Map.Entry.class,
            Pattern.class,
            ClassQueries.class,
            Closed.class,
            Point.class,
            Choice.class,
            Choice.ONE.getClass(),
            Member.class,
            Local.class,
            new Object() {}.getClass(),
            java.sql.Date.class
        };
        for (Class<?> type : types) {
            show(() -> type + " " + type.getModifiers() + " " + type.accessFlags() + " " + type.getSuperclass() + " "
                    + Arrays.toString(type.getInterfaces()));
            show(() -> type.getDeclaringClass() + " " + type.getSimpleName() + " " + type.getCanonicalName() + " "
                    + type.getNestHost());
            show(() -> Arrays.toString(type.getNestMembers())
                    + Arrays.toString(type.getDeclaredClasses())
                    + Arrays.toString(type.getPermittedSubclasses()));
            show(() -> type.isRecord() + " " + type.isHidden() + " " + type.desiredAssertionStatus() + " "
                    + type.getPackage() + " " + type.getModule().getName());
            show(() -> Object.class.isAssignableFrom(type) + " " + type.isAssignableFrom(type) + " "
                    + Object[].class.isAssignableFrom(type));
        }
        for (String name : new String[] {
            "",
            "int",
            "[I",
            "[V",
            "[",
            "[L;",
            "[[Ljava.lang.String;",
            "[Ljava.lang.String",
            "[Lno.Such;",
            "java/lang/String",
            "Ljava.lang.String;",
            "no.Such",
            ".a",
            "a..b",
            "a;b",
            "[".repeat(256) + "I",
            "java.sql.Date"
        }) {
            show(() -> Class.forName(name));
            show(() -> Class.forName(name, false, null));
            show(() -> ClassLoader.getSystemClassLoader().loadClass(name));
        }
        for (Class<?> type : new Class<?>[] {Member.class, Initialised.class, Inheriting.class}) {
            show(() -> ObjectStreamClass.lookup(type).getSerialVersionUID());
        }
        show(() -> {
            byte[] bytes = ClassQueries.class
                    .getResourceAsStream("ClassQueries$Member.class")
                    .readAllBytes();
            Class<?> hidden =
                    MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
            show(hidden::getDeclaringClass);
            show(() -> hidden.getNestMembers().length + " " + hidden.getModifiers() + " "
                    + hidden.arrayType().isHidden());
            return MethodHandles.lookup().defineClass(bytes).getName();
        });
    }

    static void show(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Exception | LinkageError e) {
            System.out.println(e.toString().replaceAll("0x\\p{XDigit}+", ""));
        }
    }
}
