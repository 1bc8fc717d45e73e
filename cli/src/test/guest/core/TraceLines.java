// modes: comp
// Checks the frames and line numbers of stack traces, and printing of causes.
public class TraceLines {
    static void show(Throwable t) {
        System.out.println(t.getClass().getName());
        for (StackTraceElement e : t.getStackTrace()) {
            if (e.getClassName().startsWith("TraceLines")) {
                System.out.println("  " + e.getClassName() + "."
                        + (e.getMethodName().startsWith("lambda") ? "(lambda)" : e.getMethodName()) + " "
                        + e.getFileName() + ":" + e.getLineNumber());
            }
        }
    }

    static class Custom extends RuntimeException {
        Custom() {
            super("custom");
        }
    }

    static class Quiet extends RuntimeException {
        Quiet() {
            super("quiet", null, false, false);
        }
    }

    static class Built {
        int v = divide(0);
    }

    static class Init {
        static final Throwable AT = new Throwable();
    }

    static int divide(int by) {
        int a = 10;
        return a / by;
    }

    static Throwable deep(int n) {
        if (n == 0) {
            return new Custom();
        }
        return deep(n - 1);
    }

    static void wrap() {
        try {
            divide(0);
        } catch (ArithmeticException e) {
            throw new IllegalStateException("wrapped", e);
        }
    }

    public static void main(String[] args) {
        show(deep(3));
        show(deep(3).fillInStackTrace());
        show(new Quiet());
        show(Init.AT);
        try {
            new Built();
        } catch (ArithmeticException e) {
            show(e);
        }
        Runnable r = () -> divide(0);
        try {
            r.run();
        } catch (ArithmeticException e) {
            show(e);
            System.out.println("frames " + e.getStackTrace().length);
        }
        try {
            wrap();
        } catch (IllegalStateException e) {
            e.addSuppressed(deep(1));
            e.printStackTrace(System.out);
        }
        try {
            Integer.parseInt("x");
        } catch (NumberFormatException e) {
            show(e);
            System.out.println(e.getStackTrace()[0].getModuleName());
        }
        System.out.println("capped depth " + deep(1500).getStackTrace().length);
        System.out.println(Thread.currentThread().getStackTrace()[1]);
    }
}
