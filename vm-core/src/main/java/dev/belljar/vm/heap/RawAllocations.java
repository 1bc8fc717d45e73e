package dev.belljar.vm.heap;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The memory that a guest has taken outside its heap. What it has not freed goes when the VM closes. */
public final class RawAllocations implements AutoCloseable {
    private final Map<Long, Long> sizes = new ConcurrentHashMap<>();

    /** Returns 0 if the system has no memory. */
    public long allocate(long bytes) {
        try {
            long address = Memory.UNSAFE.allocateMemory(bytes);
            sizes.put(address, bytes);
            return address;
        } catch (OutOfMemoryError e) {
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
        boolean known = sizes.remove(address) != null;
        if (known) {
            Memory.UNSAFE.freeMemory(address);
        }
        return known;
    }

    @Override
    public void close() {
        for (long address : sizes.keySet()) {
            free(address);
        }
    }
}
