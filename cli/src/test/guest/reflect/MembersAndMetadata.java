// Checks reflective members, invocation, conversions, nesting, generics and annotations.
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

public class MembersAndMetadata {
    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @interface Note {
        String value() default "plain";

        int[] sizes() default {1, 2};

        Class<?> type() default void.class;
    }

    @Note("on base")
    abstract static class Base<T extends Comparable<T>> {
        protected abstract T pick(List<? extends T> from) throws java.io.IOException;
    }

    static final class Item extends Base<String> implements Cloneable {
        @Note(sizes = 7)
        private volatile long count = 3;

        static final String KIND = "item";
        Map<String, int[]>[] table;

        private Item(int count) {
            this.count = count;
        }

        protected String pick(List<? extends String> from) {
            return from.get(0);
        }

        static synchronized double mix(@Note("first") long a, float b, char... rest) {
            return a + b + rest.length;
        }
    }

    sealed interface Shape {
        record Circle(double r, List<String> tags) implements Shape {}

        enum Dot implements Shape {
            ONE
        }
    }

    static void attempt(String label, java.util.concurrent.Callable<Object> c) {
        try {
            System.out.println(label + ": " + c.call());
        } catch (Exception e) {
            System.out.println(label + ": " + e.getClass().getName()
                    + (e instanceof InvocationTargetException
                            ? " of " + e.getCause().getClass().getName()
                            : ""));
        }
    }

    public static void main(String[] args) throws Exception {
        class Local {}
        for (Class<?> c : new Class<?>[] {
            Item.class,
            Base.class,
            Shape.class,
            Shape.Dot.class,
            Note.class,
            Local.class,
            new Object() {}.getClass(),
            Item[].class,
            int.class
        }) {
            System.out.println(c.toGenericString() + " | " + c.getModifiers() + " " + c.getSimpleName() + " "
                    + c.getGenericSuperclass() + " " + Arrays.toString(c.getInterfaces()) + " " + c.getDeclaringClass()
                    + " " + (c.getEnclosingMethod() != null) + " "
                    + c.getNestHost().getName());
        }
        Arrays.stream(Item.class.getDeclaredMethods())
                .map(m -> m.toGenericString() + " bridge=" + m.isBridge())
                .sorted()
                .forEach(System.out::println);
        Arrays.stream(Item.class.getDeclaredFields())
                .map(Field::toGenericString)
                .sorted()
                .forEach(System.out::println);
        System.out.println(Base.class.getDeclaredMethod("pick", List.class).toGenericString() + " "
                + Arrays.toString(Shape.class.getPermittedSubclasses()));
        for (RecordComponent r : Shape.Circle.class.getRecordComponents()) {
            System.out.println(r.getName() + " " + r.getGenericType() + " "
                    + r.getAccessor().invoke(new Shape.Circle(2, List.of("t"))));
        }
        Field count = Item.class.getDeclaredField("count");
        Method mix = Item.class.getDeclaredMethod("mix", long.class, float.class, char[].class);
        Note note = count.getAnnotation(Note.class);
        System.out.println(note.value() + " " + Arrays.toString(note.sizes()) + " " + note.type() + " "
                + Item.class.getAnnotation(Note.class).value() + " " + Item.class.getDeclaredAnnotations().length + " "
                + ((Note) mix.getParameterAnnotations()[0][0]).value());
        Item item = Item.class.getDeclaredConstructor(int.class).newInstance((short) 9);
        attempt("widened field", () -> {
            count.setInt(item, 12);
            return count.get(item) + " " + count.getDouble(item);
        });
        attempt("narrowed field", () -> count.getInt(item));
        attempt("final field", () -> {
            Item.class.getDeclaredField("KIND").set(null, "x");
            return "set";
        });
        attempt("widened arguments", () -> mix.invoke(null, 'a', 2, new char[3]));
        attempt("wrong arguments", () -> mix.invoke(null, 1.0, 2, null));
        attempt("callee throws", () -> mix.invoke(null, 1, 2, null));
        attempt(
                "virtual",
                () -> Base.class.getDeclaredMethod("pick", List.class).invoke(item, List.of("chosen")));
        attempt("abstract", () -> Base.class.getDeclaredConstructor().newInstance());
        attempt("array", () -> {
            Object a = Array.newInstance(long.class, 2);
            Array.set(a, 1, 'A');
            return Array.get(a, 1) + " " + Array.getFloat(a, 0) + " " + Array.getLength(a);
        });
    }
}
