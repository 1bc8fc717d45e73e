// modes: comp stress
// Checks hot loops that suit vector instructions, over arrays that overlap by every kind of distance.
import java.util.Arrays;
import java.util.SplittableRandom;

public class VectorLoops {
    static final int LENGTH = 9000;
    static final int[] DISTANCES = {0, 1, -1, 7, 191, 192, 193, -192, 2047, 2048, 4095, 4096, 4097};
    static final int[] COUNTS = {0, 1, 191, 192, 193, 2048, 2049, 4097};

    static void ints(int[] to, int at, int[] from, int start, int count, int factor) {
        for (int i = 0; i < count; i++) {
            to[at + i] = from[i + start] * factor + (to[at + i] >>> 3);
        }
    }

    static void neighbours(int[] to, int[] from, int first, int last) {
        for (int i = first; i <= last; i++) {
            to[i] = Math.max(from[i - 1], from[i + 1]) - from[i];
        }
    }

    static void bytes(byte[] to, int at, byte[] from, int start, int count) {
        for (int i = -count; i < 0; i++) {
            to[at + count + i] += from[start + count + i] ^ 0x55;
        }
    }

    static void narrow(char[] chars, short[] shorts, int count) {
        for (int i = 0; i < count; i++) {
            chars[i] = (char) (shorts[i] * 3 + chars[i]);
        }
        for (int i = 0; i < count; i++) {
            shorts[i] -= chars[i + 1];
        }
    }

    static int wide(long[] to, long[] from, int distance, int count, int shift) {
        int i = Math.max(0, distance);
        for (; i < count; i++) {
            to[i] ^= from[i - distance] << shift;
        }
        return i;
    }

    static void reals(double[] doubles, float[] floats, int[] ints, int count) {
        for (int i = 0; i < count; i++) {
            floats[i] = (float) Math.sqrt(doubles[i]) / ints[i];
        }
        for (int i = 0; i < count; i++) {
            doubles[i] = Math.abs(Math.min(floats[i], 0.5) + ints[i]);
        }
    }

    /** The counter and the offset overflow together, or the counter is far from zero. */
    static int wrapping(int[] array, int first, int count) {
        int sum = 0;
        for (int i = first; i < first + count; i++) {
            sum += array[i - first] * 3;
        }
        return sum;
    }

    /** The first round is not tested, so it may start past the limit, or at the end of the ints. */
    static int untested(int[] array, int first, int limit, int origin) {
        int sum = 0;
        int i = first;
        do {
            sum += array[i - origin];
        } while (++i < limit);
        int j = first;
        do {
            sum ^= array[j - origin];
        } while ((j -= 2) > origin);
        return sum;
    }

    public static void main(String[] args) {
        SplittableRandom random = new SplittableRandom(1);
        int[][] ints = {random.ints(LENGTH).toArray(), random.ints(LENGTH).toArray()};
        long[][] longs = {random.longs(LENGTH).toArray(), random.longs(LENGTH).toArray()};
        byte[][] bytes = new byte[2][LENGTH];
        char[] chars = new char[LENGTH];
        short[] shorts = new short[LENGTH];
        float[] floats = new float[LENGTH];
        double[] doubles = random.doubles(LENGTH, -1, 9).toArray();
        random.nextBytes(bytes[0]);
        long checksum = 0;
        for (int round = 0; round < 1500; round++) {
            int count = COUNTS[random.nextInt(COUNTS.length)];
            int distance = DISTANCES[random.nextInt(DISTANCES.length)];
            int to = random.nextInt(2);
            int from = random.nextInt(2);
            shorts[random.nextInt(200)] = (short) random.nextInt();
            ints(ints[to], 200 + distance, ints[from], 200, count, round | 1);
            neighbours(ints[to], ints[from], 1, count);
            bytes(bytes[to], 200 + distance, bytes[from], 200, count);
            narrow(chars, shorts, count);
            reals(doubles, floats, ints[from], count);
            checksum = 31 * checksum + wide(longs[to], longs[from], distance, count, round | 1);
            checksum += wrapping(ints[to], round < 1400 ? distance : random.nextInt(), count);
            checksum += untested(ints[to], 5, count, 0);
            if (round % 100 == 99) {
                Object[] all = {ints, longs, bytes, chars, shorts, floats, doubles};
                System.out.println(checksum + " " + Arrays.deepHashCode(all));
            }
        }
        System.out.println(wrapping(ints[0], Integer.MIN_VALUE, 300));
        for (int first : new int[] {LENGTH, -1, Integer.MAX_VALUE}) {
            try {
                System.out.println(untested(ints[0], first, 0, first == Integer.MAX_VALUE ? first - 8990 : 0));
            } catch (ArrayIndexOutOfBoundsException e) {
                System.out.println(e.getMessage());
            }
        }
        try {
            ints(ints[0], LENGTH - 500, ints[1], 0, 600, 3);
        } catch (ArrayIndexOutOfBoundsException e) {
            System.out.println(e.getMessage() + " " + Arrays.hashCode(ints[0]));
        }
    }
}
