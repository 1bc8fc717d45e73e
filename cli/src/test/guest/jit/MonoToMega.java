// modes: comp stress
// Checks hot virtual and interface call sites whose receivers go from one class to many, then to null.
public class MonoToMega {
    interface Op {
        int apply(int x);
    }

    abstract static class Base implements Op {
        long weight() {
            return 1;
        }
    }

    static class Inc extends Base {
        public int apply(int x) {
            return x + 1;
        }
    }

    static class Triple extends Base {
        public int apply(int x) {
            return x * 3;
        }

        long weight() {
            return 3;
        }
    }

    static class Flip extends Base {
        public int apply(int x) {
            return ~x;
        }

        long weight() {
            return -5;
        }
    }

    static class Shift extends Inc {
        public int apply(int x) {
            return super.apply(x) >>> 1;
        }
    }

    static class Heavy extends Inc {
        long weight() {
            return 1L << 33;
        }
    }

    static class Angry extends Base {
        public int apply(int x) {
            throw new IllegalStateException("at " + x);
        }
    }

    static int done;

    static long drive(Base[] ops, int kinds, int n) {
        long total = 0;
        int x = 1;
        for (int i = 0; i < n; i++) {
            Base b = ops[i % kinds];
            Op op = b;
            x = op.apply(x) + i;
            total += b.weight() + x;
            done++;
        }
        return total;
    }

    public static void main(String[] args) {
        Base[] ops = {new Inc(), new Triple(), new Flip(), new Shift(), new Heavy(), null};
        for (int kinds = 1; kinds <= 5; kinds++) {
            long sum = 0;
            for (int rep = 0; rep < 500; rep++) {
                sum += drive(ops, kinds, 1000 + rep);
            }
            System.out.println(kinds + " kinds: " + sum);
        }
        try {
            drive(ops, 6, 100);
        } catch (NullPointerException e) {
            System.out.println("null after " + done);
        }
        ops[5] = new Angry();
        try {
            drive(ops, 6, 100);
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage() + " after " + done);
        }
        System.out.println("one kind again: " + drive(ops, 1, 100_000));
    }
}
