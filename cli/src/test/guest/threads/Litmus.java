// modes: comp
// Litmus tests of the memory model (JLS 17.4): two threads race over fresh cells, and each outcome that the model
// forbids is counted.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;

public class Litmus {
    static final int CELLS = 1000;
    static final VarHandle Y;

    static {
        try {
            Y = MethodHandles.lookup().findVarHandle(Cell.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    record Frozen(int value, int[] array) {}

    static final class Cell {
        final byte[] bytes = new byte[2];
        int x;
        int y;
        volatile int v;
        volatile int w;
        volatile long wide;
        Object published;
        int first;
        int second;
    }

    record Race(String name, Consumer<Cell> left, Consumer<Cell> right, Predicate<Cell> forbidden) {}

    /** The model allows this outcome. Seeing it shows that the threads do overlap. */
    static final Race CONTROL = new Race(
            "store buffering, plain",
            c -> {
                c.x = 1;
                c.first = c.y;
            },
            c -> {
                c.y = 1;
                c.second = c.x;
            },
            c -> c.first == 0 && c.second == 0);

    static final List<Race> RACES = List.of(
            new Race(
                    "store buffering, volatile",
                    c -> {
                        c.v = 1;
                        c.first = c.w;
                    },
                    c -> {
                        c.w = 1;
                        c.second = c.v;
                    },
                    CONTROL.forbidden),
            new Race(
                    "store buffering, fences",
                    c -> {
                        c.x = 1;
                        VarHandle.fullFence();
                        c.first = c.y;
                    },
                    c -> {
                        c.y = 1;
                        VarHandle.fullFence();
                        c.second = c.x;
                    },
                    CONTROL.forbidden),
            new Race(
                    "store buffering, var handle",
                    c -> {
                        c.v = 1;
                        c.first = (int) Y.getVolatile(c);
                    },
                    c -> {
                        Y.setVolatile(c, 1);
                        c.second = c.v;
                    },
                    CONTROL.forbidden),
            // The early read of x tempts the compiler to reuse its value.
            new Race(
                    "message passing, volatile",
                    c -> {
                        c.x = 1;
                        c.v = 1;
                    },
                    c -> {
                        int early = c.x;
                        int flag = c.v;
                        int late = c.x;
                        c.first = flag;
                        c.second = late + early;
                    },
                    c -> c.first == 1 && c.second == 0),
            new Race(
                    "message passing, release and acquire",
                    c -> {
                        c.x = 1;
                        Y.setRelease(c, 1);
                    },
                    c -> {
                        int early = c.x;
                        int flag = (int) Y.getAcquire(c);
                        int late = c.x;
                        c.first = flag;
                        c.second = late + early;
                    },
                    c -> c.first == 1 && c.second == 0),
            new Race(
                    "message passing, monitor",
                    c -> {
                        c.x = 1;
                        synchronized (c) {
                            c.y = 1;
                        }
                    },
                    c -> {
                        int early = c.x;
                        synchronized (c) {
                            c.first = c.y;
                        }
                        c.second = c.x + early;
                    },
                    c -> c.first == 1 && c.second == 0),
            new Race(
                    "coherence, opaque",
                    c -> Y.setOpaque(c, 1),
                    c -> {
                        c.first = (int) Y.getOpaque(c);
                        c.second = (int) Y.getOpaque(c);
                    },
                    c -> c.first > c.second),
            new Race(
                    "final fields",
                    c -> c.published = new Frozen(7, new int[] {8}),
                    c -> {
                        Object seen = c.published;
                        c.first = seen == null ? 15 : ((Frozen) seen).value + ((Frozen) seen).array[0];
                    },
                    c -> c.first != 15),
            new Race(
                    "length of a racy array",
                    c -> c.published = new long[3],
                    c -> {
                        Object seen = c.published;
                        c.first = seen == null ? 3 : ((long[]) seen).length + (int) ((long[]) seen)[2];
                    },
                    c -> c.first != 3),
            new Race("word tearing", c -> c.bytes[0] = 1, c -> c.bytes[1] = 1, c -> c.bytes[0] + c.bytes[1] != 2),
            new Race(
                    "whole volatile long",
                    c -> c.wide = -1,
                    c -> c.first = Long.bitCount(c.wide),
                    c -> c.first % 64 != 0),
            new Race("atomic add", c -> Y.getAndAdd(c, 1), c -> Y.getAndAdd(c, 1), c -> c.y != 2),
            new Race("mutual exclusion", Litmus::increment, Litmus::increment, c -> c.x != 2));

    static void increment(Cell cell) {
        synchronized (cell) {
            cell.x++;
        }
    }

    /** Both sides wait for each other every few cells, or one would soon be far ahead. */
    static void stride(Cell[] cells, Consumer<Cell> side, AtomicInteger arrivals) {
        for (int i = 0; i < cells.length; i++) {
            if (i % 50 == 0) {
                arrivals.incrementAndGet();
                for (int spins = 0; arrivals.get() < 2 * (i / 50 + 1); spins++) {
                    if (spins > 2000) {
                        Thread.yield();
                    }
                }
            }
            side.accept(cells[i]);
        }
    }

    static long count(Race race, int rounds) throws InterruptedException {
        long seen = 0;
        for (int round = 0; round < rounds; round++) {
            Cell[] cells = new Cell[CELLS];
            for (int i = 0; i < CELLS; i++) {
                cells[i] = new Cell();
            }
            AtomicInteger arrivals = new AtomicInteger();
            Thread other = new Thread(() -> stride(cells, race.left, arrivals));
            other.start();
            stride(cells, race.right, arrivals);
            other.join();
            for (Cell cell : cells) {
                seen += race.forbidden.test(cell) ? 1 : 0;
            }
        }
        return seen;
    }

    public static void main(String[] args) throws InterruptedException {
        int rounds = args.length == 0 ? 20 : Integer.parseInt(args[0]) / CELLS;
        System.err.println(CONTROL.name + ": " + count(CONTROL, rounds) + " reordered, which is allowed");
        long total = 0;
        for (Race race : RACES) {
            long forbidden = count(race, rounds);
            System.out.println(race.name + ": " + forbidden + " forbidden outcomes in " + rounds * CELLS);
            total += forbidden;
        }
        System.exit(total == 0 ? 0 : 1);
    }
}
