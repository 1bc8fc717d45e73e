// modes: comp
// Checks NaN, signed zero, remainder, comparisons, rounding and conversions of float and double.
public class FloatingEdges {
    static String cmp(double a, double b) {
        return (a < b ? "<" : "")
                + (a <= b ? "l" : "")
                + (a == b ? "=" : "")
                + (a != b ? "!" : "")
                + (a >= b ? "g" : "")
                + (a > b ? ">" : "");
    }

    static String cmp(float a, float b) {
        return (!(a < b) ? "n" : "") + (!(a > b) ? "m" : "") + (a == b ? "=" : "") + (a <= b ? "l" : "");
    }

    public static void main(String[] args) {
        double[] ds = {
            0.0, -0.0, 5.5, -2.0, 0.1, Double.MIN_VALUE, Double.MAX_VALUE, Double.NEGATIVE_INFINITY, Double.NaN
        };
        for (double a : ds) {
            for (double b : ds) {
                float x = (float) a, y = (float) b;
                System.out.println(
                        a + "," + b + ": " + (a + b) + " " + (a - b) + " " + a * b + " " + a / b + " " + a % b + " "
                                + cmp(a, b) + " " + Math.min(a, b) + " " + Math.max(a, b) + " " + Double.compare(a, b));
                System.out.println("  float " + (x + y) + " " + (x - y) + " " + x * y + " " + x / y + " " + x % y + " "
                        + cmp(x, y));
            }
        }
        double[] cs = {Double.NaN, 1e30, -1e30, 3e9, -0.9, 2.5, -2.5, 0.49999999999999994, 300.7, 1e-46};
        for (double d : cs) {
            float f = (float) d;
            System.out.println("convert " + d + ": " + (int) d + " " + (long) d + " " + (byte) d + " " + (int) (char) d
                    + " " + (int) f + " " + (long) f);
            System.out.println("  round " + Math.round(d) + " " + Math.rint(d) + " " + Math.floor(d) + " "
                    + Math.ceil(d) + " " + -f + " " + Math.sqrt(d));
        }
        for (long v : new long[] {16777217, (1L << 53) + 1, 0x4000004000000001L, Long.MAX_VALUE, Long.MIN_VALUE}) {
            System.out.println(
                    "widen " + (float) v + " " + (double) v + " " + (float) (int) v + " " + (float) (double) v);
        }
        System.out.println(Long.toHexString(Double.doubleToRawLongBits(-ds[0])) + " "
                + Integer.toHexString(Float.floatToIntBits((float) ds[8])));
        System.out.println(Float.intBitsToFloat(1) + " " + Double.longBitsToDouble(0x0010000000000000L) + " "
                + Float.floatToFloat16(0.3f));
        System.out.println(Math.fma(ds[4], 10, -1) + " " + (ds[4] * 10 - 1) + " " + Math.IEEEremainder(ds[2], 2));
        System.out.println(StrictMath.sin(1e10) + " " + StrictMath.pow(2.5, 7.25) + " " + StrictMath.log(ds[4]) + " "
                + StrictMath.exp(3));
        System.out.println(Math.pow(2, 10) + " " + Math.log(ds[0]) + " " + Math.cos(ds[0]) + " " + Math.sin(ds[1]) + " "
                + Math.exp(ds[7]));
    }
}
