// modes: comp
// Checks virtual, interface, default, private, super and static dispatch, and argument passing.
public class DispatchKinds {
    interface Top {
        default String who() {
            return "Top" + secret();
        }

        private String secret() {
            return "!";
        }

        static String fixed() {
            return "fixed";
        }
    }

    interface Left extends Top {
        default String who() {
            return "Left>" + Top.super.who();
        }
    }

    interface Right extends Top {}

    static class Diamond implements Right, Left {}

    static class Holder {
        public String who() {
            return "Holder";
        }
    }

    static class ClassWins extends Holder implements Left {}

    abstract static class Half implements Right {
        String twice() {
            return who() + who();
        }
    }

    static class Whole extends Half {
        public String who() {
            return "Whole>" + super.who();
        }
    }

    static class A {
        String name = "a";

        A() {
            System.out.println("constructing sees " + v());
        }

        String v() {
            return "A.v";
        }

        private String p() {
            return "A.p";
        }

        static String s() {
            return "A.s";
        }

        Object make() {
            return "object";
        }

        String all() {
            return v() + " " + p() + " " + s() + " " + make();
        }
    }

    static class B extends A {
        String name = "b";

        String v() {
            return "B.v(" + name + ")>" + super.v();
        }

        String p() {
            return "B.p";
        }

        static String s() {
            return "B.s";
        }

        Integer make() {
            return 7;
        }
    }

    static class C extends B {}

    static class D extends C {
        String v() {
            return "D.v>" + super.v();
        }
    }

    interface Wide {
        String take(byte b, long l, char c, double d, Object o, float f, short s, long m, boolean z, int i);
    }

    static class Taker implements Wide {
        public String take(byte b, long l, char c, double d, Object o, float f, short s, long m, boolean z, int i) {
            return b + " " + l + " " + c + " " + d + " " + o + " " + f + " " + s + " " + m + " " + z + " " + i;
        }
    }

    public static void main(String[] args) {
        for (Top t : new Top[] {new Top() {}, new Diamond(), new ClassWins(), new Whole()}) {
            System.out.println(t.who());
        }
        System.out.println(new Whole().twice() + " " + new Half() {}.twice() + " " + Top.fixed());
        for (A a : new A[] {new A(), new B(), new D()}) {
            System.out.println(a.all() + " " + a.name + " " + a.p());
        }
        Wide w = new Taker();
        System.out.println(w.take((byte) -1, Long.MIN_VALUE, 'x', -0.0, null, 1.5f, (short) -2, 1L << 33, true, 9));
        A none = null;
        System.out.println(none.s());
        try {
            none.p();
        } catch (NullPointerException e) {
            System.out.println("private call on null throws");
        }
    }
}
