package dev.belljar.gc;

/**
 * @param maxBytes the most memory that objects may occupy
 * @param stressBytes if positive, demand a collection after this many bytes, poison freed cells and verify the heap
 */
public record HeapOptions(long maxBytes, long stressBytes) {
    private static final long LARGEST_HEAP_BYTES = 1L << 40;

    public HeapOptions {
        if (maxBytes <= 0 || maxBytes > LARGEST_HEAP_BYTES) {
            throw new IllegalArgumentException("The maximum heap size must be positive and at most 1 TB: " + maxBytes);
        }
        if (stressBytes < 0) {
            throw new IllegalArgumentException("The stress interval must not be negative: " + stressBytes);
        }
    }

    boolean stressed() {
        return stressBytes > 0;
    }
}
