// modes: comp stress
// Checks branches and implicit exceptions that first happen after a million iterations.
public class ColdPaths {
    static class Cell {
        int v = 2;
    }

    static int progress;

    static int work(int[] a, int index, int divisor, Cell cell, Object text, Object[] sink, int size) {
        progress = 1;
        int r = a[index];
        progress = 2;
        r += 100 / divisor;
        progress = 3;
        r += cell.v;
        progress = 4;
        r += ((String) text).length();
        progress = 5;
        sink[0] = cell;
        progress = 6;
        return r + new byte[size].length;
    }

    static double rare(int i, double acc) {
        if (i == 1_100_000) {
            return -acc;
        }
        switch (i < 1_200_000 ? 0 : i & 3) {
            case 0:
                return acc + 0.5;
            case 1:
                return acc - 2;
            default:
                return acc * 0.999;
        }
    }

    public static void main(String[] args) {
        int[] a = {1, 2, 3, 4};
        Cell cell = new Cell();
        Object[] open = new Object[1], strings = new String[1];
        long sum = 0;
        double acc = 0;
        for (int i = 0; i < 1_200_100; i++) {
            int k = i - 1_000_000;
            try {
                sum += work(
                        a,
                        k == 0 ? 4 : i & 3,
                        k == 20_000 ? 0 : 7,
                        k == 40_000 ? null : cell,
                        k == 60_000 ? a : "abc",
                        k == 80_000 ? strings : open,
                        k == 100_000 ? -1 : 2);
            } catch (RuntimeException e) {
                System.out.println(
                        i + " " + e.getClass().getName() + " progress=" + progress + " sum=" + sum + " acc=" + acc);
            }
            acc = rare(i, acc);
        }
        System.out.println(sum + " " + acc);
    }
}
