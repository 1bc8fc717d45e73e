// modes: comp
// Checks int and long overflow, division, shifts, narrowing and bit operations at their limits.
public class IntegerEdges {
    static void ints(int a, int b) {
        System.out.print("int " + a + "," + b + ": " + (a + b) + " " + (a - b) + " " + a * b + " " + -a);
        System.out.print(
                " " + (a << b) + " " + (a >> b) + " " + (a >>> b) + " " + (a & b) + " " + (a | b) + " " + (a ^ ~b));
        try {
            System.out.print(" " + a / b);
        } catch (ArithmeticException e) {
            System.out.print(" " + e.getMessage());
        }
        try {
            System.out.println(" " + a % b);
        } catch (ArithmeticException e) {
            System.out.println(" " + e.getMessage());
        }
    }

    static void longs(long a, long b) {
        System.out.print("long " + a + "," + b + ": " + (a + b) + " " + (a - b) + " " + a * b + " " + -a + " " + (a < b)
                + " " + (a >= b));
        System.out.print(" " + (a << b) + " " + (a >> b) + " " + (a >>> b) + " " + (a & b) + " " + (a | b) + " "
                + Math.multiplyHigh(a, b));
        try {
            System.out.println(" " + a / b + " " + a % b);
        } catch (ArithmeticException e) {
            System.out.println(" " + e.getMessage());
        }
    }

    public static void main(String[] args) {
        int[] is = {0, -1, 7, -7, 32, 33, Integer.MAX_VALUE, Integer.MIN_VALUE};
        long[] ls = {0, -1, 64, 65, 0x1_8000_80f0L, Long.MAX_VALUE, Long.MIN_VALUE};
        for (int a : is) {
            for (int b : is) {
                ints(a, b);
            }
        }
        for (long a : ls) {
            for (long b : ls) {
                longs(a, b);
            }
        }
        for (long v : ls) {
            System.out.println("narrow " + (int) v + " " + (short) v + " " + (int) (char) v + " " + (byte) v + " "
                    + (long) (int) v);
            System.out.println("bits " + Long.bitCount(v) + " " + Long.numberOfLeadingZeros(v) + " "
                    + Long.numberOfTrailingZeros(v) + " " + Long.reverseBytes(v) + " " + Long.rotateLeft(v, 13) + " "
                    + Long.divideUnsigned(v, 10) + " " + Math.floorMod(v, -7));
        }
        byte b = 127;
        b++;
        short s = -1;
        s >>>= 4;
        char c = 0;
        c--;
        int i = 5;
        i += 40000;
        i -= 129;
        i *= 1.5;
        i = i++ + ++i;
        System.out.println("compound " + b + " " + s + " " + (int) c + " " + i + " " + Math.abs(is[7]));
        try {
            Math.addExact(is[6], 1);
        } catch (ArithmeticException e) {
            System.out.println("addExact overflows");
        }
        try {
            Math.multiplyExact(ls[6], ls[1]);
        } catch (ArithmeticException e) {
            System.out.println("multiplyExact overflows");
        }
    }
}
