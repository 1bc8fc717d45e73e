package dev.belljar.gc;

import static dev.belljar.gc.CollectionKind.FULL;
import static dev.belljar.gc.CollectionKind.FULL_CLEARING_SOFT;
import static dev.belljar.gc.CollectionKind.YOUNG;
import static dev.belljar.gc.RawMemory.UNSAFE;
import static dev.belljar.gc.TestGuest.MB;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReferenceProcessorTest {
    private final TestGuest guest = new TestGuest(8 * MB);

    @AfterEach
    void close() {
        guest.close();
    }

    private long reference(ReferenceStrength strength, long referent) {
        int[] offsets = {TestGuest.REFERENT, TestGuest.NEXT, TestGuest.DISCOVERED};
        int shape = guest.heap.shapes().defineInstance(TestGuest.REFERENCE_OBJECT_BYTES, offsets, strength);
        long reference = guest.allocate(shape, TestGuest.REFERENCE_OBJECT_BYTES);
        guest.store(reference, TestGuest.REFERENT, referent);
        return reference;
    }

    private static long referentOf(long reference) {
        return UNSAFE.getLong(reference + TestGuest.REFERENT);
    }

    @ParameterizedTest
    @EnumSource
    void weakReferenceIsClearedOnlyIfItsReferentIsDead(CollectionKind kind) {
        long kept = guest.root(guest.node());
        long toKept = guest.root(reference(ReferenceStrength.WEAK, kept));
        long toLost = guest.root(reference(ReferenceStrength.WEAK, guest.node()));
        reference(ReferenceStrength.WEAK, guest.node());
        guest.collect(kind);
        assertThat(referentOf(toKept)).isEqualTo(kept);
        assertThat(referentOf(toLost)).isZero();
        assertThat(guest.pending).containsExactly(toLost);
    }

    @Test
    void oldReferenceNeverDanglesAfterAYoungCollection() {
        long weak = guest.root(reference(ReferenceStrength.WEAK, 0));
        guest.collect(YOUNG);
        guest.store(weak, TestGuest.REFERENT, guest.node());
        guest.collect(YOUNG);
        assertThat(guest.survivors()).contains(referentOf(weak));
        guest.collect(FULL);
        assertThat(referentOf(weak)).isZero();
    }

    @Test
    void softReferenceLastsASecondForEachFreeMegabyte() {
        long recent = guest.root(reference(ReferenceStrength.SOFT, guest.node()));
        long stale = guest.root(reference(ReferenceStrength.SOFT, guest.node()));
        long weak = guest.root(reference(ReferenceStrength.WEAK, referentOf(recent)));
        UNSAFE.putLong(recent + TestGuest.TIMESTAMP, 5_000);
        guest.clockMillis = 10_000;
        guest.collect(FULL);
        assertThat(guest.pending).containsExactly(stale);
        guest.collect(FULL_CLEARING_SOFT);
        assertThat(guest.pending).containsExactlyInAnyOrder(stale, recent, weak);
    }

    @Test
    void softReferencesGiveWayBeforeMemoryRunsOut() {
        for (int i = 0; i < 40; i++) {
            long array = guest.root(guest.bytes(MB));
            guest.roots.setLong(i, reference(ReferenceStrength.SOFT, array));
        }
        assertThat(guest.pending).hasSizeGreaterThan(30);
    }

    @Test
    void finalizableObjectIsRevivedOnceAfterWeakAndBeforePhantom() {
        long object = guest.node();
        long child = guest.node();
        guest.store(object, TestGuest.LEFT, child);
        guest.weakTable.add(child);
        long finalizer = guest.root(reference(ReferenceStrength.FINAL, object));
        long childFinalizer = guest.root(reference(ReferenceStrength.FINAL, child));
        long weak = guest.root(reference(ReferenceStrength.WEAK, child));
        long phantom = guest.root(reference(ReferenceStrength.PHANTOM, child));
        guest.collect(FULL);
        guest.collect(FULL);
        assertThat(guest.pending).containsExactlyInAnyOrder(finalizer, childFinalizer, weak);
        assertThat(referentOf(finalizer)).isEqualTo(object);
        assertThat(UNSAFE.getLong(finalizer + TestGuest.NEXT)).isEqualTo(finalizer);
        assertThat(guest.weakTable).containsExactly(child);

        guest.pending.clear();
        guest.store(finalizer, TestGuest.REFERENT, 0);
        guest.store(childFinalizer, TestGuest.REFERENT, 0);
        guest.collect(FULL);
        assertThat(guest.pending).containsExactly(phantom);
        assertThat(referentOf(phantom)).isZero();
        assertThat(guest.weakTable).isEmpty();
    }
}
