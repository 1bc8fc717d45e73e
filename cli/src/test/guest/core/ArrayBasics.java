// modes: comp
// Checks arrays of every type, multi-dimensional arrays, clone, arraycopy and their exceptions.
import java.util.Arrays;

public class ArrayBasics {
    static void copy(String label, Object src, int from, Object dst, int to, int n) {
        try {
            System.arraycopy(src, from, dst, to, n);
            System.out.println(label + " " + Arrays.deepToString(new Object[] {dst}));
        } catch (RuntimeException e) {
            System.out.println(label + " " + e.getClass().getName() + " " + Arrays.deepToString(new Object[] {dst}));
        }
    }

    public static void main(String[] args) {
        boolean[] z = new boolean[3];
        byte[] b = new byte[3];
        char[] c = {'a', 'b', 'c'};
        short[] s = new short[3];
        int[] i = new int[3];
        long[] l = new long[3];
        float[] f = new float[3];
        double[] d = new double[3];
        String[] t = new String[3];
        z[1] = true;
        b[1] -= 129;
        c[1] += 2;
        s[1] += 40000;
        i[1]--;
        l[1] = Long.MIN_VALUE;
        f[1] = -0f;
        d[1] = 1e300;
        t[1] += "x";
        for (Object a : new Object[] {z, b, c, s, i, l, f, d, t}) {
            copy(a.getClass().getName(), a, 0, a, 1, 2);
        }
        int[][][] cube = new int[2][3][2];
        cube[1][2][1] = 9;
        int[][][] shallow = cube.clone();
        shallow[0][0][0] = 4;
        shallow[1] = null;
        System.out.println(Arrays.deepToString(cube) + " " + Arrays.deepToString(shallow));
        System.out.println(Arrays.deepToString(new long[2][1][]) + " " + Arrays.deepToString(new byte[2][0][5]));
        long[] twin = l.clone();
        twin[0] = 1;
        System.out.println(
                l[0] + " " + Arrays.toString(twin) + " " + t.clone().getClass().getName());
        int[] seq = {1, 2, 3, 4, 5, 6};
        copy("forward", seq, 0, seq, 2, 4);
        copy("backward", seq, 3, seq, 1, 3);
        copy("empty at end", seq, 6, seq, 6, 0);
        copy("past end", seq, 7, seq, 0, 0);
        copy("negative", seq, 0, seq, 0, -1);
        copy("overflow", seq, 2, seq, 2, Integer.MAX_VALUE);
        copy("mixed", seq, 0, l, 0, 1);
        copy("not array", "abc", 0, c, 0, 1);
        copy("null", null, 0, seq, 0, 0);
        copy("partial", new Object[] {"a", null, 3, "d"}, 0, new String[] {"1", "2", "3", "4"}, 0, 4);
        for (int k : new int[] {-1, 3, Integer.MIN_VALUE}) {
            try {
                d[k] = 1;
            } catch (ArrayIndexOutOfBoundsException e) {
                System.out.println(e.getMessage());
            }
            try {
                System.out.println(new char[k].length);
            } catch (NegativeArraySizeException e) {
                System.out.println("size " + e.getMessage());
            }
            try {
                System.out.println(new int[0][k].length);
            } catch (NegativeArraySizeException e) {
                System.out.println("inner " + e.getMessage());
            }
        }
        Object[] view = t;
        try {
            view[0] = 1;
        } catch (ArrayStoreException e) {
            System.out.println("store rejected " + t[0]);
        }
        try {
            view[9] = 1;
        } catch (RuntimeException e) {
            System.out.println(e.getClass().getName());
        }
    }
}
