package dev.belljar.gc;

/** What one collection did. */
public record CollectionReport(
        CollectionKind kind, long beforeBytes, long afterBytes, long committedBytes, long pauseNanos) {}
