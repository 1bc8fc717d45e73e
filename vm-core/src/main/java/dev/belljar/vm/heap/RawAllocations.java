package dev.belljar.vm.heap;

import dev.belljar.vm.limits.Quota;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The memory that a guest has taken outside its heap. What it has not freed goes when the VM closes. */
public final class RawAllocations implements AutoCloseable {
    /** What {@link #reallocate} returns if no block begins at the address. */
    public static final long NO_SUCH_BLOCK = -1;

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

    /**
     * Returns 0, and leaves the block as it was, if the guest has had its share or the system has no memory. The system
     * resizes in place where it can, so growing a block in small steps does not copy it each time.
     */
    public long reallocate(long address, long bytes) {
        // Out of the table first, as another thread may get the address as soon as the block has moved.
        Long before = sizes.remove(address);
        if (before == null) {
            return NO_SUCH_BLOCK;
        }
        long growth = bytes - before;
        if (quota.tryTake(growth)) {
            try {
                long moved = Memory.UNSAFE.reallocateMemory(address, bytes);
                sizes.put(moved, bytes);
                return moved;
            } catch (OutOfMemoryError e) {
                quota.giveBack(growth);
            }
        }
        sizes.put(address, before);
        return 0;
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
