// Checks instanceof, casts, array covariance and Object.clone.
import java.io.Serializable;

public class CastsAndClones {
    interface Marked {}

    interface Tagged extends Marked {}

    static class Base implements Cloneable {
        byte b = -3;
        long l = 1L << 40;
        int[] shared = {1};

        @Override
        public Base clone() {
            try {
                return (Base) super.clone();
            } catch (CloneNotSupportedException e) {
                return null;
            }
        }
    }

    static class Derived extends Base implements Tagged {
        double d = 2.5;
        char c = 'q';
    }

    static class Plain {
        Object copy() throws CloneNotSupportedException {
            return clone();
        }
    }

    static int bit(boolean v) {
        return v ? 1 : 0;
    }

    static String firstClause(ClassCastException e) {
        String m = e.getMessage();
        int p = m.indexOf(" (");
        return p < 0 ? m : m.substring(0, p);
    }

    public static void main(String[] args) {
        Object[] all = {
            null,
            new Object(),
            "s",
            new Base(),
            new Derived(),
            new int[0],
            new long[0],
            new int[0][],
            new Object[0],
            new Base[0],
            new Derived[0],
            new Tagged[0],
            new Derived[0][],
            new Marked[0][][]
        };
        for (Object o : all) {
            System.out.println((o == null ? "null" : o.getClass().getName()) + " " + bit(o instanceof Base)
                    + bit(o instanceof Marked)
                    + bit(o instanceof Cloneable) + bit(o instanceof Serializable) + bit(o instanceof int[])
                    + bit(o instanceof Object[])
                    + bit(o instanceof Base[]) + bit(o instanceof Marked[]) + bit(o instanceof Cloneable[])
                    + bit(o instanceof Object[][])
                    + bit(o instanceof Marked[][]) + bit(o instanceof Serializable[][]));
            try {
                Marked[] m = (Marked[]) o;
                System.out.println("  cast gives null: " + (m == null));
            } catch (ClassCastException e) {
                System.out.println("  " + firstClause(e));
            }
            StringBuilder stores = new StringBuilder("  stores ");
            for (Object[] into :
                    new Object[][] {new Marked[1], new Base[1], new Object[1][], new Serializable[1], new int[1][]}) {
                try {
                    into[0] = o;
                    stores.append('y');
                } catch (ArrayStoreException e) {
                    stores.append('n');
                }
            }
            System.out.println(stores);
        }
        Derived one = new Derived(), two = (Derived) one.clone();
        two.l++;
        two.shared[0] = 7;
        System.out.println(two.b + " " + two.l + " " + one.l + " " + two.d + " " + two.c + " " + one.shared[0] + " "
                + (one == two));
        try {
            new Plain().copy();
        } catch (CloneNotSupportedException e) {
            System.out.println(e.getClass().getName());
        }
    }
}
