// modes: comp
// vm: -Xss512k
// Checks that StackOverflowError can be caught many times and leaves state consistent.
public class OverflowRecovery {
    static int entered, left;
    static final Object LOCK = new Object();

    static int plain(int n) {
        return plain(n + 1) + 1;
    }

    static double wide(long a, double b, long c, Object d) {
        return wide(c, b + 1, a, d) + a;
    }

    static void counted() {
        entered++;
        try {
            counted();
        } finally {
            left++;
        }
    }

    static void locked() {
        synchronized (LOCK) {
            locked();
        }
    }

    static class Chain {
        final Chain next;

        Chain() {
            next = new Chain();
        }
    }

    interface Step {
        int go(Step other);
    }

    static class Ping implements Step {
        public int go(Step other) {
            return other.go(this) + 1;
        }
    }

    static class Pong implements Step {
        public int go(Step other) {
            return other.go(this) - 1;
        }
    }

    static int sum(int n) {
        return n == 0 ? 0 : n + sum(n - 1);
    }

    public static void main(String[] args) {
        long kept = 0x1122334455667788L;
        for (int round = 0; round < 24; round++) {
            try {
                switch (round % 6) {
                    case 0 -> plain(0);
                    case 1 -> wide(1, 2, 3, LOCK);
                    case 2 -> counted();
                    case 3 -> locked();
                    case 4 -> new Chain();
                    default -> new Ping().go(new Pong());
                }
            } catch (StackOverflowError e) {
                kept += round;
                System.out.println(round + " " + e.getClass().getName() + " balanced=" + (entered == left) + " held="
                        + Thread.holdsLock(LOCK) + " sum=" + sum(1000 + round));
            }
        }
        System.out.println(Long.toHexString(kept) + " deep=" + (entered > 1000));
    }
}
