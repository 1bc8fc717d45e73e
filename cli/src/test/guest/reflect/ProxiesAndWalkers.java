// Checks dynamic proxies, default methods through them, and StackWalker.
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;

public class ProxiesAndWalkers {
    public interface Account {
        long add(int a, double b);

        void fail(Throwable t) throws java.io.IOException;

        int nothing();

        default String label() {
            return "label " + add(1, 2);
        }
    }

    static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    static class Callee {
        static Class<?> caller() {
            return WALKER.getCallerClass();
        }
    }

    static class Middle {
        static Class<?> ask() {
            return Callee.caller();
        }
    }

    public static List<String> frames(int depth) {
        if (depth > 0) {
            return frames(depth - 1);
        }
        return WALKER.walk(s -> s.map(f ->
                        f.getMethodName() + f.getDescriptor() + ":" + f.getLineNumber() + "@" + f.getByteCodeIndex())
                .toList());
    }

    public static void main(String[] args) throws Exception {
        List<String> calls = new ArrayList<>();
        InvocationHandler handler = (proxy, method, a) -> {
            calls.add(method.getDeclaringClass().getSimpleName() + "." + method.getName());
            if (method.isDefault()) {
                return InvocationHandler.invokeDefault(proxy, method, a);
            }
            return switch (method.getName()) {
                case "add" -> (long) ((Integer) a[0] + (Double) a[1]);
                case "fail" -> throw (Throwable) a[0];
                case "toString" -> "a proxy";
                case "hashCode" -> 77;
                default -> null;
            };
        };
        ClassLoader loader = ProxiesAndWalkers.class.getClassLoader();
        Account account =
                (Account) Proxy.newProxyInstance(loader, new Class<?>[] {Account.class, Runnable.class}, handler);
        ((Runnable) account).run();
        System.out.println(account.add(40, 2.5) + " " + account.label() + " " + account.toString() + " "
                + account.hashCode() + " " + calls);
        System.out.println(
                Proxy.isProxyClass(account.getClass()) + " " + (Proxy.getInvocationHandler(account) == handler) + " "
                        + account.getClass().getSuperclass());
        for (Throwable t : new Throwable[] {
            new java.io.IOException("io"), new InterruptedException("undeclared"), new AssertionError("error")
        }) {
            try {
                account.fail(t);
            } catch (Throwable e) {
                System.out.println(e.getClass().getName() + " " + e.getCause());
            }
        }
        try {
            account.nothing();
        } catch (NullPointerException e) {
            System.out.println("null for int");
        }
        try {
            Proxy.newProxyInstance(loader, new Class<?>[] {String.class}, handler);
        } catch (IllegalArgumentException e) {
            System.out.println("not an interface");
        }
        System.out.println(Middle.ask() + " " + Callee.caller() + " " + frames(1));
        System.out.println("reflection hidden "
                + ProxiesAndWalkers.class.getMethod("frames", int.class).invoke(null, 0));
        System.out.println("deep " + frames(300).size());
    }
}
