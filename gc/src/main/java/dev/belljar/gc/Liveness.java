package dev.belljar.gc;

/** Tells which objects survive the collection that is under way. */
public interface Liveness {
    /** Null (0) is not live. */
    boolean isLive(long reference);
}
