package dev.belljar.api;

/** What can stop a guest. It can neither catch nor delay a stop, and its VM runs nothing afterwards. */
public enum Limit {
    /** {@link BelljarBuilder#timeout}. */
    TIMEOUT,
    /** {@link BelljarBuilder#cpuTime}. */
    CPU_TIME,
    /** {@link BelljarBuilder#fuel}. */
    FUEL,
    /** {@link BelljarBuilder#maxOutputBytes}. */
    OUTPUT,
    /** {@link Belljar#cancel}, {@link Belljar#close}, or an interrupt of the host thread that waited for the guest. */
    CANCELLED
}
