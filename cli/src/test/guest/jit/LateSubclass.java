// modes: comp stress
// Checks that loading a subclass or second implementation changes the result of already hot code.
public class LateSubclass {
    public static class Rate {
        int of(int x) {
            return x & 7;
        }
    }

    public static class Steeper extends Rate {
        int of(int x) {
            return 100 + (x & 1);
        }
    }

    public interface Source {
        long next();
    }

    public static class Ones implements Source {
        public long next() {
            return 1;
        }
    }

    public static class Thousands implements Source {
        public long next() {
            return 1000;
        }
    }

    static Rate rate = new Rate();
    static Source source = new Ones();

    static Object load(String name) {
        try {
            return Class.forName("LateSubclass$" + name).getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static int priced(Rate r, int x) {
        return r.of(x) + 1;
    }

    static void maybeSwap(int i) {
        if (i == 1_200_000) {
            source = (Source) load("Thousands");
        }
    }

    static long whileRunning() {
        long sum = 0;
        for (int i = 0; i < 1_500_000; i++) {
            maybeSwap(i);
            sum += source.next();
        }
        return sum;
    }

    public static void main(String[] args) {
        for (int phase = 0; phase < 3; phase++) {
            long sum = 0;
            for (int i = 0; i < 1_000_000; i++) {
                sum += priced(rate, i);
            }
            System.out.println("phase " + phase + " " + sum + " exact=" + (rate.getClass() == Rate.class));
            rate = phase == 0 ? (Rate) load("Steeper") : new Rate();
        }
        System.out.println("swapped mid-loop " + whileRunning());
    }
}
