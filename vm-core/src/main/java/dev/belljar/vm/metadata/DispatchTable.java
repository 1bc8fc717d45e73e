package dev.belljar.vm.metadata;

import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.heap.Memory;
import java.util.ArrayList;
import java.util.List;

/**
 * One class's answers to virtual and interface calls so far: an open hash table from the id of the resolved method to
 * that of the selected one. Running code reads it with no lock, through {@link FastPaths#dispatch}.
 */
public final class DispatchTable {
    private static final int FIRST_CAPACITY = 8;
    private static final int MAX_CAPACITY = 1 << 16;

    private final long record;
    /** Outgrown tables stay until the class unloads, since a reader may still be in one. */
    private final List<Long> tables = new ArrayList<>(0);

    private long address;
    private int capacity;
    private int size;

    DispatchTable(long record) {
        this.record = record;
    }

    public synchronized int size() {
        return size;
    }

    /** Takes over the table that a boot image left in the record. Its memory stays the image's. */
    public synchronized void adopt(int savedSize) {
        long word = Memory.getLong(record + ClassRecord.DISPATCH);
        address = word >>> 16;
        capacity = savedSize == 0 ? 0 : (char) word + 1;
        size = savedSize;
    }

    public synchronized void put(int resolvedId, int selectedId) {
        if (2 * (size + 1) > capacity) {
            grow();
        }
        insert((long) selectedId << 32 | resolvedId);
    }

    private void grow() {
        long old = address;
        int oldCapacity = capacity;
        if (oldCapacity == MAX_CAPACITY) {
            for (int i = 0; i < capacity; i++) {
                Memory.putLong(address + 8L * i, 0);
            }
            size = 0;
            return;
        }
        capacity = Math.max(FIRST_CAPACITY, 4 * oldCapacity > MAX_CAPACITY ? MAX_CAPACITY : 4 * oldCapacity);
        address = Memory.allocateZeroed(8L * capacity);
        tables.add(address);
        size = 0;
        for (int i = 0; i < oldCapacity; i++) {
            long entry = Memory.getLong(old + 8L * i);
            if (entry != 0) {
                insert(entry);
            }
        }
        Memory.UNSAFE.putLongRelease(null, record + ClassRecord.DISPATCH, address << 16 | (capacity - 1));
    }

    private void insert(long entry) {
        for (int index = (int) entry; ; index++) {
            long slot = address + 8L * (index & (capacity - 1));
            long present = Memory.getLong(slot);
            if (present == 0 || present == entry) {
                Memory.UNSAFE.putLongRelease(null, slot, entry);
                size += present == 0 ? 1 : 0;
                return;
            }
        }
    }

    /** Forgets everything and points the record at the shared empty table. No guest may be running. */
    public synchronized void reset(long emptyTable) {
        Memory.putLong(record + ClassRecord.DISPATCH, emptyTable << 16);
        for (int i = 0; i < tables.size(); i++) {
            Memory.UNSAFE.freeMemory(tables.get(i));
        }
        tables.clear();
        capacity = 0;
        size = 0;
    }
}
