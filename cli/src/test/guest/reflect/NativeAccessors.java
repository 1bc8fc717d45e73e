// vm: -Djdk.reflect.useNativeAccessorOnly=true
// modes: stress
// Checks the reflective calls that the VM makes itself: widening, dispatch, wrapping and refusals.
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;

public class NativeAccessors {
    static class Base {
        Base() {}

        Base(int value) {
            throw new IllegalStateException("constructor " + value);
        }

        public String name() {
            return "base";
        }

        private String secret() {
            return "base secret";
        }
    }

    static class Derived extends Base {
        @Override
        public String name() {
            return "derived";
        }

        String secret() {
            return "derived secret";
        }
    }

    static class Broken {
        static {
            if (true) throw new IllegalStateException("initialiser");
        }

        static void run() {}
    }

    static boolean same(boolean v) {
        return v;
    }

    static byte same(byte v) {
        return v;
    }

    static char same(char v) {
        return v;
    }

    static short same(short v) {
        return v;
    }

    static int same(int v) {
        return v;
    }

    static long same(long v) {
        return v;
    }

    static float same(float v) {
        return v;
    }

    static double same(double v) {
        return v;
    }

    static String same(String v) {
        return v;
    }

    static String attempt(Callable<?> call) {
        try {
            Object result = call.call();
            return result == null
                    ? "null"
                    : result.getClass().getSimpleName() + ":" + (result instanceof Character c ? (int) c : result);
        } catch (Throwable t) {
            return t + (t.getCause() == null ? "" : " from " + t.getCause());
        }
    }

    public static void main(String[] args) throws Exception {
        Object[] values = {
            true, (byte) -3, '\ufffe', (short) -300, 16_777_217, -(1L << 53) - 1, -1.1f, 2.2, "text", null
        };
        for (Class<?> type : List.of(
                boolean.class,
                byte.class,
                char.class,
                short.class,
                int.class,
                long.class,
                float.class,
                double.class,
                String.class)) {
            Method same = NativeAccessors.class.getDeclaredMethod("same", type);
            for (Object value : values) System.out.println(type + " " + attempt(() -> same.invoke(null, value)));
        }
        Method name = Base.class.getMethod("name");
        System.out.println(attempt(() -> name.invoke(new Derived())));
        System.out.println(attempt(() -> Base.class.getDeclaredMethod("secret").invoke(new Derived())));
        System.out.println(attempt(
                () -> Comparable.class.getMethod("compareTo", Object.class).invoke("b", "a")));
        System.out.println(attempt(() -> name.invoke("text")));
        System.out.println(attempt(() -> name.invoke(new Base(), 1)));
        System.out.println(
                attempt(() -> Base.class.getDeclaredConstructor().newInstance().name()));
        System.out.println(
                attempt(() -> Base.class.getDeclaredConstructor(int.class).newInstance('a')));
        System.out.println(attempt(() -> Broken.class.getDeclaredMethod("run").invoke(null)));
        MethodHandle handle = MethodHandles.constant(int.class, 1);
        for (String invoker : List.of("invoke", "invokeExact")) {
            System.out.println(attempt(() ->
                    MethodHandle.class.getMethod(invoker, Object[].class).invoke(handle, (Object) new Object[0])));
        }
        VarHandle element = MethodHandles.arrayElementVarHandle(int[].class);
        System.out.println(attempt(
                () -> VarHandle.class.getMethod("get", Object[].class).invoke(element, (Object) new Object[0])));
    }
}
