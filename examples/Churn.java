import java.util.Arrays;
import java.util.stream.IntStream;

/** Keeps some megabytes of small objects alive while threads allocate 8 GB each: {@code Churn MEGABYTES THREADS}. */
public final class Churn {
    private static final int LINK_BYTES = 32;
    private static final int CHAIN_LENGTH = 64;
    private static final int CHAINS_PER_THREAD = 4 << 20;
    private static final int CHAINS_PER_SURVIVOR = 100;

    private record Link(Link next, long first, long second) {}

    private Churn() {}

    private static Link chain(long seed) {
        Link head = null;
        for (int i = 0; i < CHAIN_LENGTH; i++) {
            head = new Link(head, seed, i);
        }
        return head;
    }

    private static long churn(Link[] live) {
        long sum = 0;
        for (int round = 0; round < CHAINS_PER_THREAD; round++) {
            Link chain = chain(round);
            sum += chain.next().next().second();
            if (round % CHAINS_PER_SURVIVOR == 0) {
                live[(int) (round * 7919L % live.length)] = chain;
            }
        }
        return sum;
    }

    public static void main(String[] args) {
        long start = System.nanoTime();
        Link[] live = new Link[Integer.parseInt(args[0]) * (1 << 20) / LINK_BYTES / CHAIN_LENGTH];
        Arrays.setAll(live, Churn::chain);
        long sum = IntStream.range(0, Integer.parseInt(args[1]))
                .parallel()
                .mapToLong(_ -> churn(live))
                .sum();
        System.out.println("sum " + sum + " in " + (System.nanoTime() - start) / 1_000_000 + " ms");
    }
}
