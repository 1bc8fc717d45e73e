// vm: -Xmx32m
// Checks that call-free spin loops see a volatile flag and do not hold up threads that need collections.
import java.util.concurrent.CountDownLatch;

public class SpinWhileAllocating {
    static volatile boolean stop;
    static int plain;

    static class Node {
        final Node next;
        final long[] data = new long[30];

        Node(Node next, int v) {
            this.next = next;
            data[29] = v;
        }
    }

    static long allocate(int seed) {
        long sum = 0;
        for (int round = 0; round < 600; round++) {
            Node head = null;
            for (int i = 0; i < 1000; i++) {
                head = new Node(head, i + seed);
            }
            for (Node n = head; n != null; n = n.next) {
                sum += n.data[29];
            }
        }
        return sum;
    }

    public static void main(String[] args) throws Exception {
        CountDownLatch spinning = new CountDownLatch(1);
        Thread spinner = new Thread(() -> {
            Node mine = new Node(null, 4711);
            spinning.countDown();
            while (!stop) {}
            System.out.println("spinner saw " + plain + " and kept " + mine.data[29]);
        });
        spinner.start();
        spinning.await();
        long[] sums = new long[2];
        Thread second = new Thread(() -> sums[1] = allocate(1));
        second.start();
        sums[0] = allocate(0);
        second.join();
        System.gc();
        System.out.println(sums[0] + " " + sums[1]);
        plain = 99;
        stop = true;
        spinner.join();
    }
}
