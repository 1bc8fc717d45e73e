package dev.belljar.gc;

import static dev.belljar.gc.CollectionKind.FULL;
import static dev.belljar.gc.CollectionKind.FULL_CLEARING_SOFT;
import static dev.belljar.gc.CollectionKind.YOUNG;
import static dev.belljar.gc.RawMemory.UNSAFE;
import static dev.belljar.gc.TestGuest.MB;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How much fits in a heap, and what happens at its limits. */
class HeapCapacityTest {
    @ParameterizedTest
    @ValueSource(longs = {0, 256 << 10})
    void fillsToTheMaximumThenRecovers(long stressBytes) {
        try (TestGuest guest = new TestGuest(8 * MB, stressBytes)) {
            assertThat(guest.growList(Long.MAX_VALUE) * TestGuest.NODE_BYTES).isBetween(8 * MB * 97 / 100, 8 * MB);
            assertThat(guest.reports.getLast().kind()).isEqualTo(FULL_CLEARING_SOFT);
            guest.roots.clear();
            assertThat(guest.bytes(7 * MB)).isNotZero();
        }
    }

    @Test
    void refusesAnArrayLargerThanTheHeap() {
        try (TestGuest guest = new TestGuest(8 * MB)) {
            assertThat(guest.bytes(8 * MB)).isZero();
            assertThat(guest.references(Integer.MAX_VALUE)).isZero();
            assertThat(guest.node()).isNotZero();
        }
    }

    @Test
    void givesUpRatherThanThrash() {
        try (TestGuest guest = new TestGuest(8 * MB)) {
            guest.growList(8 * MB * 995 / 1000 / TestGuest.NODE_BYTES);
            while (guest.node() != 0) {
                assertThat(guest.reports.size()).isLessThan(50);
            }
        }
    }

    @Test
    void memoryTrappedBetweenSurvivorsServesOtherSizes() {
        try (TestGuest guest = new TestGuest(16 * MB)) {
            guest.growList(15 * MB / TestGuest.NODE_BYTES);
            keepEveryHundredth(guest.roots.getLong(0));
            guest.root(guest.bytes(10 * MB));
            for (int i = 0; i < 4000; i++) {
                guest.root(guest.bytes(1000));
            }
            assertThat(guest.bytes(4 * MB)).isZero();
            guest.heap.verify(guest);
        }
    }

    private static void keepEveryHundredth(long head) {
        for (long kept = head; kept != 0; kept = UNSAFE.getLong(kept + TestGuest.LEFT)) {
            long next = kept;
            for (int i = 0; i < 100 && next != 0; i++) {
                next = UNSAFE.getLong(next + TestGuest.LEFT);
            }
            UNSAFE.putLong(kept + TestGuest.LEFT, next);
        }
    }

    @Test
    void largeArrayFindsRoomBetweenScatteredLargeArrays() {
        try (TestGuest guest = new TestGuest(16 * MB)) {
            for (int i = 0; i < 150; i++) {
                guest.root(guest.bytes(100_000));
            }
            guest.collect(FULL);
            for (int i = 0; i < 150; i += 2) {
                guest.roots.setLong(i, 0);
            }
            assertThat(guest.bytes(8 * MB)).isNotZero();
        }
    }

    @Test
    void thousandsOfQuietThreadsHoldLittle() {
        try (TestGuest guest = new TestGuest(64 * MB)) {
            for (int thread = 0; thread < 2000; thread++) {
                ThreadAllocator allocator = guest.newAllocator();
                for (int size = 8; size <= 128; size += 8) {
                    assertThat(allocator.tryAllocate(size)).isNotZero();
                }
            }
            assertThat(guest.heap.allocatedBytes()).isEqualTo(2000 * 1088);
            assertThat(guest.heap.committedBytes()).isLessThan(8 * MB);
        }
    }

    @Test
    void garbageAloneDoesNotGrowTheHeap() {
        try (TestGuest guest = new TestGuest(1024 * MB)) {
            for (int i = 0; i < 300_000; i++) {
                guest.bytes(1024);
            }
            assertThat(guest.heap.allocatedBytes()).isEqualTo(300_000L * 1032);
            assertThat(guest.heap.committedBytes()).isLessThan(80 * MB);
            assertThat(guest.reports).extracting(CollectionReport::kind).containsOnly(YOUNG);
        }
    }

    @Test
    @Timeout(60)
    void givesMemoryBackAndReusesItZeroed() throws InterruptedException {
        try (TestGuest guest = new TestGuest(256 * MB)) {
            long length = 80 * MB;
            long array = guest.bytes(length);
            UNSAFE.setMemory(array + 8, length, (byte) -1);
            assertThat(guest.collect(FULL).committedBytes()).isLessThan(20 * MB);
            while (UNSAFE.getByteVolatile(null, array + length / 2) != 0) {
                Thread.sleep(5);
            }
            long again = guest.bytes(length);
            long bits = 0;
            for (long offset = 8; offset < length + 8; offset += 8) {
                bits |= UNSAFE.getLong(again + offset);
            }
            assertThat(bits).isZero();
        }
    }
}
