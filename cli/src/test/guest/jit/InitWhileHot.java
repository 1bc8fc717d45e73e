// modes: comp stress
// Checks classes first initialised inside hot methods, and stack traces through hot small methods.
public class InitWhileHot {
    static int step = 1, position;

    static class Table {
        static final long[] DATA = {5, 6};

        static {
            step = 3;
            System.out.println("Table at " + position);
        }
    }

    static class Made {
        static {
            System.out.println("Made at " + position);
        }

        int v = 9;
    }

    static class Called {
        static int bias = position;

        static int get() {
            return bias;
        }
    }

    static class Fails {
        static int v = 1 / (position - position);
    }

    static long body(int i) {
        long r = step;
        if (i >= 1_000_000) {
            r += Table.DATA[i & 1];
        }
        r += step;
        if (i >= 1_100_000) {
            r += new Made().v;
        }
        if (i >= 1_200_000) {
            r += Called.get();
        }
        if (i == 1_300_000 || i == 1_350_000) {
            r += Fails.v;
        }
        return r;
    }

    static int leaf(int i) {
        if (i == 1_250_000) {
            throw new IllegalStateException("leaf");
        }
        return 64 / (i - 1_280_000);
    }

    static int middle(int i) {
        return leaf(i) + 1;
    }

    static int outer(int i) {
        int first = middle(i & 1);
        return first + middle(i);
    }

    public static void main(String[] args) {
        long sum = 0;
        for (position = 0; position < 1_400_000; position++) {
            try {
                sum += body(position);
                sum += outer(position);
            } catch (LinkageError e) {
                System.out.println(position + " " + e.getClass().getName() + " " + sum);
            } catch (RuntimeException e) {
                System.out.println(
                        position + " " + e.getMessage() + " " + java.util.Arrays.toString(e.getStackTrace()));
            }
        }
        System.out.println(sum + " " + step + " " + Called.bias);
    }
}
