package dev.belljar.vm.heap;

import dev.belljar.vm.limits.Quota;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The memory that a guest has taken outside its heap. What it has not freed goes when the VM closes. */
public final class RawAllocations implements AutoCloseable {
    /** What it costs the host to keep track of a block. */
    private static final long OVERHEAD_BYTES = 96;

    private final Map<Long, Long> sizes = new ConcurrentHashMap<>();

    private final Quota quota;

    public RawAllocations(long maxBytes) {
        quota = new Quota(maxBytes);
    }

    /** Returns 0 if the guest has had its share, or the system has no memory. */
    public long allocate(long bytes) {
        if (bytes > Long.MAX_VALUE - OVERHEAD_BYTES || !quota.tryTake(bytes + OVERHEAD_BYTES)) {
            return 0;
        }
        try {
            long address = Memory.UNSAFE.allocateMemory(bytes);
            sizes.put(address, bytes);
            return address;
        } catch (OutOfMemoryError e) {
            quota.giveBack(bytes + OVERHEAD_BYTES);
            return 0;
        }
    }

    /** Returns 0, and leaves the block as it was, if the system has no memory. */
    public long reallocate(long address, long bytes) {
        long moved = allocate(bytes);
        if (moved != 0) {
            Memory.copy(address, moved, Math.min(bytes, sizes.getOrDefault(address, 0L)));
            free(address);
        }
        return moved;
    }

    public int count() {
        return sizes.size();
    }

    /** Returns whether a block began at the address. */
    public boolean free(long address) {
        Long bytes = sizes.remove(address);
        if (bytes != null) {
            Memory.UNSAFE.freeMemory(address);
            quota.giveBack(bytes + OVERHEAD_BYTES);
        }
        return bytes != null;
    }

    @Override
    public void close() {
        for (long address : sizes.keySet()) {
            free(address);
        }
    }
}
