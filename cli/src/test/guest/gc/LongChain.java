// vm: -Xmx96m
// Checks that a million-node list and a deep array nest survive collection with stable identity hashes.
import java.util.IdentityHashMap;

public class LongChain {
    static class Node {
        Node next;
        int value;

        Node(Node next, int value) {
            this.next = next;
            this.value = value;
        }
    }

    static long walk(Node n) {
        long h = 0;
        for (; n != null; n = n.next) {
            h = h * 31 + n.value;
        }
        return h;
    }

    static Object sink;

    static void churn() {
        for (int i = 0; i < 2000; i++) {
            sink = new byte[50_000];
        }
        System.gc();
    }

    public static void main(String[] args) {
        Node head = null;
        for (int i = 0; i < 1_000_000; i++) {
            head = new Node(head, i);
        }
        Object[] nest = {};
        for (int i = 0; i < 200_000; i++) {
            nest = new Object[] {null, nest};
        }
        IdentityHashMap<Node, Integer> hashes = new IdentityHashMap<>();
        for (Node n = head; n != null; n = n.next) {
            if (n.value % 1000 == 0) {
                hashes.put(n, System.identityHashCode(n));
            }
        }
        System.out.println("built " + walk(head));
        churn();
        Node reversed = null;
        while (head != null) {
            Node next = head.next;
            head.next = reversed;
            reversed = head;
            head = next;
        }
        churn();
        System.out.println("reversed " + walk(reversed));
        int stable = 0, depth = 0;
        for (Node n = reversed; n != null; n = n.next) {
            if (n.value % 1000 == 0) {
                synchronized (n) {
                    if (hashes.get(n) == n.hashCode()) {
                        stable++;
                    }
                }
            }
        }
        for (Object[] a = nest; a.length > 0; a = (Object[]) a[1]) {
            depth++;
        }
        System.out.println("stable " + stable + " of " + hashes.size() + ", depth " + depth + ", null hash "
                + System.identityHashCode(null));
        reversed.next = null;
        hashes.clear();
        churn();
        System.out.println("cut " + walk(reversed));
    }
}
