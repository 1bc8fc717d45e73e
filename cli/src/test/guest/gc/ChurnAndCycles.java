// vm: -Xmx32m
// Checks that garbage, cyclic or not, of many times the heap size is reclaimed while live data survives.
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

public class ChurnAndCycles {
    static class Ring {
        Ring next, previous;
        final long[] payload = new long[60];
    }

    record Tree(Tree left, Tree right, int value) {
        int sum() {
            return value + (left == null ? 0 : left.sum() + right.sum());
        }
    }

    static Tree grow(int depth, int v) {
        return depth == 0 ? new Tree(null, null, v) : new Tree(grow(depth - 1, v * 2), grow(depth - 1, v * 2 + 1), v);
    }

    static Ring ring(int size, long seed) {
        Ring first = new Ring(), last = first;
        for (int i = 1; i < size; i++) {
            Ring r = new Ring();
            r.payload[i] = seed + i;
            r.previous = last;
            last.next = r;
            last = r;
        }
        last.next = first;
        first.previous = last;
        return first;
    }

    static final Map<Integer, String> NAMES = new HashMap<>();

    public static void main(String[] args) {
        Tree tree = grow(14, 1);
        Ring[] window = new Ring[64];
        long sum = 0, dirty = 0;
        for (int i = 0; i < 40_000; i++) {
            Ring old = window[i & 63];
            if (old != null) {
                sum += old.previous.payload[15] + old.next.next.payload[2];
            }
            window[i & 63] = ring(16, i);
            NAMES.put(i % 500, "name" + i);
            byte[] fresh = new byte[2000];
            dirty += fresh[i % 2000] + fresh[1999];
            Arrays.fill(fresh, 1990, 2000, (byte) 1);
            if (i % 10_000 == 9_999) {
                System.out.println(i + " " + sum + " " + tree.sum() + " " + NAMES.hashCode() + " dirty=" + dirty);
            }
        }
        System.out.println("within limit " + (Runtime.getRuntime().maxMemory() <= 32 << 20));
    }
}
