// modes: comp stress
// Checks long-running loops in main that keep locals of every type, a monitor and a handler live.
public class HotMainLocals {
    public static void main(String[] args) {
        boolean z = false;
        byte b = 1;
        char c = 'a';
        short s = -1;
        int n = 17;
        long l = 1L << 45;
        float f = 0.25f;
        double d = -1.5;
        String text = "start";
        int[] counts = new int[4];
        Object none = null;
        long untouched = 0x0123456789abcdefL;
        double negativeZero = -0.0;
        float nan = Float.NaN;
        for (int i = 0; i < 2_000_000; i++) {
            z ^= (i % 3) == 0;
            b += 3;
            c += 7;
            s -= 11;
            n = n * 31 + i;
            l += (long) n * b;
            f = f * 0.5f + (i & 15);
            d += f / 3.0;
            counts[n & 3]++;
            if (i % 700_000 == 699_999) {
                text = text + "/" + b;
            }
        }
        System.out.println(z + " " + b + " " + (int) c + " " + s + " " + n + " " + l + " " + f + " " + d + " " + text);
        System.out.println(counts[0] + " " + counts[1] + " " + counts[2] + " " + counts[3] + " " + none);
        {
            Object reused = text;
            for (int i = 0; i < 300_000; i++) {
                n += reused.hashCode() ^ i;
            }
        }
        {
            double reused = 1;
            for (long i = Integer.MAX_VALUE - 100_000L; i < Integer.MAX_VALUE + 200_000L; i++) {
                reused += i & 1;
            }
            System.out.println(n + " " + reused);
        }
        int row = 0, column = 0;
        try {
            synchronized (counts) {
                for (row = 0; ; row++) {
                    for (column = 0; column < 1000; column++) {
                        l += 1_000_000 / (1_234_567 - row * 1000 - column);
                    }
                }
            }
        } catch (ArithmeticException e) {
            System.out.println("stopped at " + row + "," + column + " " + l + " held=" + Thread.holdsLock(counts));
        }
        System.out.println(Long.toHexString(untouched) + " " + negativeZero + " " + nan);
    }
}
