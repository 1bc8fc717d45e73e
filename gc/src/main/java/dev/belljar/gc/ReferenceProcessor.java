package dev.belljar.gc;

import static dev.belljar.gc.RawMemory.UNSAFE;

import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Decides the fate of the referents that marking left aside, in the order of {@code java.lang.ref}: soft and weak
 * references are cleared, then finalizable objects are revived, then phantom references are cleared.
 */
final class ReferenceProcessor {
    /** HotSpot's default: an unused soft referent lasts a second for each free megabyte. */
    private static final long SOFT_MILLIS_PER_FREE_MEGABYTE = 1000;

    private final MarkBits marks;
    private final LongArrayList softAndWeak = new LongArrayList();
    private final LongArrayList finalizable = new LongArrayList();
    private final LongArrayList phantom = new LongArrayList();

    private int referentOffset;
    private int nextOffset;
    private int discoveredOffset;
    private int softTimestampOffset;

    private boolean discovering;
    private long softKeptSinceMillis;
    private long pendingHead;
    private long pendingTail;

    ReferenceProcessor(MarkBits marks) {
        this.marks = marks;
    }

    /** The referent's bit in a slot map. */
    long referentBit() {
        return ShapeTable.slotBit(referentOffset);
    }

    void prepare(CollectionKind kind, Mutators mutators, @Nullable ReferenceLayout layout, long freeBytes) {
        discovering = layout != null;
        if (layout != null) {
            referentOffset = layout.referentOffset();
            nextOffset = layout.nextOffset();
            discoveredOffset = layout.discoveredOffset();
            softTimestampOffset = layout.softTimestampOffset();
        }
        pendingHead = 0;
        pendingTail = 0;
        if (kind == CollectionKind.FULL) {
            softKeptSinceMillis =
                    mutators.softReferenceClockMillis() - (freeBytes >> 20) * SOFT_MILLIS_PER_FREE_MEGABYTE;
        } else {
            softKeptSinceMillis = kind == CollectionKind.YOUNG ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
    }

    /** Takes charge of a newly marked reference's referent, or returns false to have it traced. Any marker may call. */
    boolean discover(long reference, ReferenceStrength strength) {
        if (!discovering || strength == ReferenceStrength.NONE || !hasDeadReferent(reference)) {
            return false;
        }
        if (strength == ReferenceStrength.SOFT
                && UNSAFE.getLong(reference + softTimestampOffset) >= softKeptSinceMillis) {
            return false;
        }
        if (strength == ReferenceStrength.FINAL && UNSAFE.getLong(reference + nextOffset) != 0) {
            return false;
        }
        LongArrayList list = strength == ReferenceStrength.FINAL
                ? finalizable
                : strength == ReferenceStrength.PHANTOM ? phantom : softAndWeak;
        synchronized (this) {
            list.addLong(reference);
        }
        return true;
    }

    /** Called when all that is strongly reachable is marked. References first met from here on are strong. */
    void process(Tracer tracer) {
        discovering = false;
        clearDead(softAndWeak);
        // Marking a referent at once would hide it from a second finalizer of the same object.
        LongArrayList revived = new LongArrayList();
        while (!finalizable.isEmpty()) {
            long reference = pop(finalizable);
            if (hasDeadReferent(reference)) {
                revived.addLong(UNSAFE.getLong(reference + referentOffset));
                UNSAFE.putLong(reference + nextOffset, reference);
                addPending(reference);
            }
        }
        while (!revived.isEmpty()) {
            tracer.visit(pop(revived));
        }
        tracer.trace();
        clearDead(phantom);
    }

    void handOverPending(Mutators mutators) {
        if (pendingHead != 0) {
            mutators.referencesDiscovered(pendingHead, pendingTail);
        }
    }

    private void clearDead(LongArrayList references) {
        while (!references.isEmpty()) {
            long reference = pop(references);
            if (hasDeadReferent(reference)) {
                UNSAFE.putLong(reference + referentOffset, 0);
                addPending(reference);
            }
        }
    }

    private static long pop(LongArrayList list) {
        return list.removeAt(list.size() - 1);
    }

    private boolean hasDeadReferent(long reference) {
        long referent = UNSAFE.getLong(reference + referentOffset);
        return referent != 0 && !marks.isLive(referent);
    }

    /** Both ends of the link are marked, so it needs no card. */
    private void addPending(long reference) {
        UNSAFE.putLong(reference + discoveredOffset, pendingHead);
        pendingHead = reference;
        if (pendingTail == 0) {
            pendingTail = reference;
        }
    }
}
