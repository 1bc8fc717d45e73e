package dev.belljar.gc;

import static dev.belljar.gc.CollectionKind.FULL;
import static dev.belljar.gc.RawMemory.UNSAFE;
import static dev.belljar.gc.TestGuest.MB;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.junit.jupiter.api.Test;

class ConcurrencyTest {
    private static final int THREADS = 8;
    private static final int KEPT = 1000;

    @Test
    void parallelMarkingFindsExactlyTheLiveObjects() {
        try (TestGuest guest = new TestGuest(128 * MB)) {
            Random random = new Random(7);
            int count = 500_000;
            long all = guest.root(guest.references(count));
            for (int i = 0; i < count; i++) {
                guest.store(all, TestGuest.elementOffset(i), guest.node());
                guest.node();
            }
            // A binary tree with its leaves linked at random, so that markers race for the same objects.
            for (int i = 0; i < 2 * count; i++) {
                int child = i + 1 < count ? i + 1 : random.nextInt(count);
                guest.store(element(all, i / 2), i % 2 == 0 ? TestGuest.LEFT : TestGuest.RIGHT, element(all, child));
            }
            guest.roots.setLong(0, element(all, 0));
            for (int round = 0; round < 5; round++) {
                assertThat(guest.collect(FULL).afterBytes()).isEqualTo((long) count * TestGuest.NODE_BYTES);
            }
            guest.heap.verify(guest);
        }
    }

    private static long element(long array, int index) {
        return UNSAFE.getLong(array + TestGuest.elementOffset(index));
    }

    @Test
    void threadsNeverShareACell() throws Exception {
        ReentrantReadWriteLock world = new ReentrantReadWriteLock();
        try (TestGuest guest = new TestGuest(8 * MB);
                ExecutorService pool = Executors.newFixedThreadPool(THREADS)) {
            List<Churner> churners = new ArrayList<>();
            for (int i = 0; i < THREADS; i++) {
                churners.add(new Churner(guest, world, guest.newAllocator(), guest.root(guest.references(KEPT))));
            }
            for (Future<Integer> damaged : pool.invokeAll(churners)) {
                assertThat(damaged.get()).isZero();
            }
            assertThat(guest.heap.collections()).isGreaterThan(5);
            guest.heap.verify(guest);
        }
    }

    /** Keeps replacing stamped arrays, and counts those whose stamp has changed. */
    private record Churner(TestGuest guest, ReentrantReadWriteLock world, ThreadAllocator allocator, long kept)
            implements Callable<Integer> {
        @Override
        public Integer call() {
            int damaged = 0;
            for (int i = 0; i < 100_000; i++) {
                long previous = element(kept, i % KEPT);
                damaged += previous == 0 || UNSAFE.getLong(previous + 8) == kept + i - KEPT ? 0 : 1;
                if (!replace(i, false)) {
                    assertThat(replace(i, true)).isTrue();
                }
            }
            allocator.close();
            return damaged;
        }

        private boolean replace(int index, boolean collect) {
            Lock lock = collect ? world.writeLock() : world.readLock();
            int size = 16 + index % 37 * 8;
            lock.lock();
            try {
                long cell =
                        collect ? guest.heap.collectAndAllocate(allocator, size, guest) : allocator.tryAllocate(size);
                if (cell != 0) {
                    UNSAFE.putInt(cell, guest.bytesShape << ObjectLayout.SHAPE_SHIFT);
                    UNSAFE.putInt(cell + ObjectLayout.ARRAY_LENGTH_OFFSET, size - 8);
                    UNSAFE.putLong(cell + 8, kept + index);
                    guest.store(kept, TestGuest.elementOffset(index % KEPT), cell);
                }
                return cell != 0;
            } finally {
                lock.unlock();
            }
        }
    }
}
