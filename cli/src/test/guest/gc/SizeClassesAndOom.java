// vm: -Xmx48m
// Checks reuse of memory across object sizes, a large array afterwards, and recovery from OutOfMemoryError.
import java.util.ArrayList;
import java.util.List;

public class SizeClassesAndOom {
    static long fillWith(int size) {
        byte[][] held = new byte[(20 << 20) / (size + 24)][];
        for (int i = 0; i < held.length; i++) {
            held[i] = new byte[size];
            held[i][size - 1] = (byte) i;
        }
        long sum = held.length;
        for (byte[] b : held) {
            sum += b[size - 1] + b[0];
        }
        return sum;
    }

    static long large(int megabytes) {
        long[] big = new long[megabytes << 17];
        long sum = 0;
        for (int i = 0; i < big.length; i += 512) {
            sum += big[i];
            big[i] = i;
            sum += big[i];
        }
        return sum;
    }

    static void exhaust(int size) {
        List<int[]> hoard = new ArrayList<>();
        while (true) {
            hoard.add(new int[size]);
        }
    }

    public static void main(String[] args) {
        for (int size : new int[] {40, 100, 250, 700, 2000, 9000, 70_000, 40}) {
            System.out.println(size + " " + fillWith(size));
        }
        System.out.println("large " + large(24));
        for (int size : new int[] {500, 20_000, 300_000}) {
            try {
                exhaust(size);
            } catch (OutOfMemoryError e) {
                System.out.println(size + " " + e.getClass().getName());
            }
            System.out.println("recovered " + large(16));
        }
        try {
            System.out.println(large(200));
        } catch (OutOfMemoryError e) {
            System.out.println("larger than the heap");
        }
        try {
            System.out.println(new long[Integer.MAX_VALUE].length);
        } catch (OutOfMemoryError e) {
            System.out.println("largest length");
        }
        System.out.println("finally " + fillWith(128));
    }
}
