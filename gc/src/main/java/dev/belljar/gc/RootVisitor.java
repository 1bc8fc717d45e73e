package dev.belljar.gc;

/** Receives the references that are held outside the heap. */
public interface RootVisitor {
    /** Null (0) is allowed. */
    void visit(long reference);
}
