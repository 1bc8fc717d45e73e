package dev.belljar.gc;

import static dev.belljar.gc.CollectionKind.FULL;
import static dev.belljar.gc.RawMemory.UNSAFE;
import static dev.belljar.gc.TestGuest.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShapeTableTest {
    private final TestGuest guest = new TestGuest(8 * MB);
    private final ShapeTable shapes = guest.heap.shapes();

    @AfterEach
    void close() {
        guest.close();
    }

    @Test
    void ownerLivesAsLongAsAnObjectOfItsShape() {
        int shape = shapes.defineInstance(4, new int[0], ReferenceStrength.NONE);
        long owner = guest.node();
        shapes.setOwner(shape, owner);
        long instance = guest.root(guest.allocate(shape, 4));
        guest.collect(FULL);
        assertThat(guest.survivors()).containsExactlyInAnyOrder(instance, owner);
        guest.roots.clear();
        guest.collect(FULL);
        assertThat(guest.survivors()).isEmpty();
    }

    @Test
    void releasedRecordIsReusedZeroed() {
        int id = shapes.defineInstance(4096, new int[] {4088}, ReferenceStrength.NONE);
        long vmPart = shapes.baseAddress() + (long) id * ShapeTable.RECORD_BYTES + ShapeTable.COLLECTOR_BYTES;
        UNSAFE.putLong(vmPart, -1);
        shapes.release(id);
        assertThatThrownBy(() -> shapes.release(id)).hasMessageContaining("not defined");
        assertThat(shapes.defineArray(2, false)).isEqualTo(id);
        assertThat(UNSAFE.getLong(vmPart)).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 12, 24})
    void refusesAReferenceThatIsMisplaced(int offset) {
        assertThatThrownBy(() -> shapes.defineInstance(24, new int[] {offset}, ReferenceStrength.NONE))
                .hasMessageContaining("offset " + offset);
    }
}
