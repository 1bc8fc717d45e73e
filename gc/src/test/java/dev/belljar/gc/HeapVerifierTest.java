package dev.belljar.gc;

import static dev.belljar.gc.CollectionKind.YOUNG;
import static dev.belljar.gc.RawMemory.UNSAFE;
import static dev.belljar.gc.TestGuest.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HeapVerifierTest {
    private final TestGuest guest = new TestGuest(8 * MB, MB);
    private final long old = guest.root(guest.node());

    HeapVerifierTest() {
        guest.collect(YOUNG);
    }

    @AfterEach
    void close() {
        guest.close();
    }

    private void assertCorrupt(String problem) {
        assertThatThrownBy(() -> guest.heap.verify(guest))
                .isInstanceOf(HeapCorruptionError.class)
                .hasMessageContaining(problem);
        assertThatThrownBy(() -> guest.collect(YOUNG)).hasMessageContaining(problem);
    }

    @Test
    void findsAMissedBarrier() {
        UNSAFE.putLong(old + TestGuest.LEFT, guest.node());
        assertCorrupt("its card is clean");
    }

    @Test
    void acceptsABulkBarrier() {
        long array = guest.root(guest.references(5000));
        guest.collect(YOUNG);
        for (int i = 62; i <= 4031; i++) {
            UNSAFE.putLong(array + TestGuest.elementOffset(i), guest.node());
        }
        guest.heap.dirtyCards(array + TestGuest.elementOffset(62), 3970 * 8);
        guest.collect(YOUNG);
        assertThat(guest.survivors()).hasSize(3972);
    }

    @Test
    void findsAnInteriorPointer() {
        guest.store(old, TestGuest.LEFT, old + 8);
        assertCorrupt("middle of a cell");
    }

    @Test
    void findsAWildRoot() {
        guest.root(16);
        assertCorrupt("A root leads to no block");
    }

    @Test
    void findsAReferenceThatWasNotRooted() {
        long lost = guest.node();
        guest.collect(YOUNG);
        assertThat(UNSAFE.getLong(lost + TestGuest.LEFT)).isEqualTo(StressChecks.POISON);
        guest.root(lost);
        assertCorrupt("holds no object");
    }

    @Test
    void findsALostOldBit() {
        UNSAFE.putInt(old, UNSAFE.getInt(old) & ~ObjectLayout.OLD);
        assertCorrupt("old bit");
    }
}
