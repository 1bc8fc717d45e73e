// modes: comp stress
// Checks hot loads after stores through aliases, and objects that escape only rarely.
public class AliasAndEscape {
    static class Point {
        int x;
        long y;

        Point(int x, long y) {
            this.x = x;
            this.y = y;
        }
    }

    static int global;
    static Point leaked;

    static int fields(Point a, Point b) {
        a.x = 1;
        b.x = 2;
        int first = a.x;
        b.x += first;
        return first * 10 + a.x;
    }

    static int elements(int[] a, int[] b, int i, int j) {
        int before = a[i];
        b[j] = before + 1;
        return a[i] - before;
    }

    static void bump(boolean really) {
        if (really) {
            global++;
        }
    }

    static int acrossCall(boolean really) {
        int before = global;
        bump(really);
        return global - before;
    }

    static long hoisted(long[] from, long[] to) {
        for (int i = 0; i < to.length; i++) {
            to[i] += from[1];
        }
        return to[3];
    }

    static long sometimesEscapes(int i) {
        Point p = new Point(i, 5), same = p;
        p.y += i;
        if (i % 250_000 == 249_999) {
            leaked = p;
        }
        same.x++;
        if (leaked != null) {
            leaked.y++;
        }
        return p.x + p.y + (leaked == same ? 1_000_000_000_000L : 0);
    }

    public static void main(String[] args) {
        Point p = new Point(0, 0), q = new Point(0, 0);
        int[] a = new int[4], b = new int[4];
        long[] from = {1, 2, 3, 4}, to = new long[4];
        for (int phase = 0; phase < 3; phase++) {
            boolean alias = phase == 1;
            long s1 = 0, s2 = 0, s3 = 0, s4 = 0, s5 = 0;
            for (int i = 0; i < 400_000; i++) {
                s1 += fields(p, alias ? p : q);
                s2 += elements(a, alias ? a : b, i & 3, (i >> 2) & 3);
                s3 += acrossCall(alias);
                to[1] = i;
                s4 += hoisted(alias ? to : from, to);
                s5 += sometimesEscapes(i);
            }
            System.out.println(phase + ": " + s1 + " " + s2 + " " + s3 + " " + s4 + " " + s5 + " leaked " + leaked.x
                    + "," + leaked.y);
        }
    }
}
