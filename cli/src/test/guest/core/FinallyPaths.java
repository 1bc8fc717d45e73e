// modes: comp
// Checks handler selection, finally, try-with-resources and the exit code of an uncaught exception.
public class FinallyPaths {
    static class Res implements AutoCloseable {
        final String name;
        final boolean fails;

        Res(String name, boolean fails) {
            this.name = name;
            this.fails = fails;
            System.out.println("open " + name);
        }

        public void close() {
            System.out.println("close " + name);
            if (fails) {
                throw new IllegalStateException(name);
            }
        }
    }

    static int keeps() {
        int x = 1;
        try {
            return x;
        } finally {
            x = 2;
        }
    }

    static long overrides() {
        try {
            throw new Error("lost");
        } finally {
            return 3L;
        }
    }

    static void unwind(int n, Throwable t) throws Throwable {
        try {
            if (n == 0) {
                throw t;
            }
            unwind(n - 1, t);
        } finally {
            System.out.print("f" + n + " ");
        }
    }

    static int boom() {
        throw new ArithmeticException("boom");
    }

    public static void main(String[] args) {
        System.out.println(keeps() + " " + overrides());
        for (Throwable t : new Throwable[] {
            new NumberFormatException(), new java.io.IOException(), new AssertionError(), new Throwable(), null
        }) {
            try {
                unwind(2, t);
            } catch (IllegalArgumentException | AssertionError e) {
                System.out.println("multi " + e.getClass().getName());
            } catch (RuntimeException e) {
                System.out.println("runtime " + e.getClass().getName());
            } catch (Exception e) {
                System.out.println("checked " + (e == t));
            } catch (Throwable e) {
                System.out.println("other " + e);
            }
        }
        outer:
        for (int i = 0; i < 3; i++) {
            for (int j = 0; j < 3; j++) {
                try {
                    try {
                        if (j == 1) {
                            continue outer;
                        }
                        if (i == 2) {
                            break outer;
                        }
                    } finally {
                        System.out.print("in" + i + j + " ");
                    }
                } finally {
                    System.out.println("out");
                }
            }
        }
        try (Res a = new Res("a", true);
                Res n = null;
                Res b = new Res("b", true)) {
            boom();
        } catch (RuntimeException e) {
            System.out.println(e + " " + java.util.Arrays.toString(e.getSuppressed()));
        }
        long total = 5;
        try {
            total = total * 2 + (total = 8) + boom();
        } catch (ArithmeticException e) {
            System.out.println("total " + total);
        }
        Object lock = new Object();
        try {
            synchronized (lock) {
                boom();
            }
        } catch (ArithmeticException e) {
            System.out.println("held " + Thread.holdsLock(lock));
        }
        try {
            boom();
        } finally {
            System.out.println("last words");
        }
    }
}
