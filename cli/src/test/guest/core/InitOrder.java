// modes: comp
// Checks when and in which order classes and interfaces are initialised, and failing initialisers.
public class InitOrder {
    static int log(String s) {
        System.out.println("  init " + s);
        return s.length();
    }

    interface Bare {
        int X = log("Bare");
    }

    interface WithDefault {
        int Y = log("WithDefault");

        default void m() {}
    }

    interface Child extends WithDefault {
        int Z = log("Child");
    }

    static class Parent {
        static int p = log("Parent");
        int f = log("Parent field");

        Parent() {
            log("Parent ctor");
        }
    }

    static class Kid extends Parent implements Bare, Child {
        static final String CONSTANT = "constant";

        static {
            log("Kid");
        }

        {
            log("Kid block");
        }

        Kid() {
            log("Kid ctor");
        }
    }

    static class Forward {
        static {
            late = 5;
            reset = 6;
            log("late=" + Forward.late + " reset=" + Forward.reset);
        }

        static int late;
        static int reset = 1;
    }

    static class CycleA {
        static int a = CycleB.b + 1;
    }

    static class CycleB {
        static int b = CycleA.a + 10;
    }

    static class Broken {
        static int v = 1 / (log("Broken") - 6);
    }

    static class BrokenKid extends Broken {
        static int w = log("BrokenKid");
    }

    static class Fatal {
        static {
            if (log("Fatal") > 0) {
                throw new AssertionError("fatal");
            }
        }

        static void touch() {}
    }

    static class Named {
        static {
            log("Named");
        }
    }

    public static void main(String[] args) throws Exception {
        Object o = new Kid[1];
        System.out.println(Kid.CONSTANT + " " + Kid.class.getName() + " " + (o instanceof Kid));
        System.out.println("inherited static " + Kid.p);
        System.out.println("subinterface field " + Child.Z);
        new Kid();
        System.out.println("interface field " + Kid.X);
        System.out.println("forward " + Forward.late + " " + Forward.reset);
        System.out.println("cycle " + CycleA.a + " " + CycleB.b);
        for (int i = 0; i < 2; i++) {
            try {
                System.out.println(Broken.v);
            } catch (ExceptionInInitializerError e) {
                System.out.println("first " + e.getCause());
            } catch (NoClassDefFoundError e) {
                System.out.println("again " + e.getClass().getName());
            }
            try {
                System.out.println(BrokenKid.w);
            } catch (LinkageError e) {
                System.out.println("kid " + e.getClass().getName());
            }
            try {
                Fatal.touch();
            } catch (Error e) {
                System.out.println("fatal " + e.getClass().getName());
            }
        }
        System.out.println("loaded "
                + Class.forName("InitOrder$Named", false, InitOrder.class.getClassLoader())
                        .getName());
        System.out.println("initialised " + Class.forName("InitOrder$Named").getName());
    }
}
