package dev.belljar.gc;

/** Marks all that is reachable from the roots and cards it is given. */
final class Tracer implements RootVisitor {
    private final Marker leader;

    Tracer(ShapeTable shapes, MarkBits marks, PageSpace pages, ReferenceProcessor references) {
        leader = new Marker(shapes, marks, pages, references);
    }

    Marker prepare(boolean full) {
        leader.configure(full, false);
        return leader;
    }

    @Override
    public void visit(long reference) {
        leader.mark(reference);
    }

    void trace() {
        boolean more = true;
        while (more) {
            more = leader.advance(1024);
        }
    }
}
