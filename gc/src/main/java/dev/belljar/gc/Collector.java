package dev.belljar.gc;

import org.jspecify.annotations.Nullable;

/** The marking half of a collection, from the roots to the verdict on every object. It runs with the world stopped. */
final class Collector implements AutoCloseable {
    private final MarkBits marks;
    private final CardTable cards;
    private final PageSpace pages;
    private final CellSpace cells;
    private final ReferenceProcessor references;
    private final Tracer tracer;
    private final @Nullable StressChecks stressChecks;

    Collector(HeapParts heap, boolean stressed) {
        marks = heap.marks();
        cards = heap.cards();
        pages = heap.pages();
        cells = heap.cells();
        references = new ReferenceProcessor(marks);
        tracer = new Tracer(heap, references);
        stressChecks = stressed ? new StressChecks(heap) : null;
    }

    /** Leaves the survivors marked and old, every card clean, and the VM's tables and pending references up to date. */
    void mark(CollectionKind kind, Mutators mutators, @Nullable ReferenceLayout layout, long freeBytes) {
        boolean full = kind != CollectionKind.YOUNG;
        if (stressChecks != null) {
            stressChecks.verifySample(mutators, full);
        }
        references.prepare(kind, mutators, layout, freeBytes);
        Marker marker = tracer.prepare(full);
        if (full) {
            cells.forgetAges();
            cards.clean(pages.start, pages.top());
        } else {
            cards.drain(pages.start, pages.top(), marker);
        }
        mutators.visitRoots(tracer, full);
        tracer.trace();
        references.process(tracer);
        mutators.sweepWeakTables(marks, full);
        references.handOverPending(mutators);
        if (stressChecks != null) {
            stressChecks.poisonFreeCells(cells.youngBlocks(), full);
        }
    }

    @Override
    public void close() {
        tracer.close();
    }
}
