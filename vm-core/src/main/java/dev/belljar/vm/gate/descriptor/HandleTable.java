package dev.belljar.vm.gate.descriptor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbers host objects for the guest, lowest free number first. Any thread may use it; a look-up takes no lock. */
public final class HandleTable<T> {
    /** What {@link #add} returns when the table is full or closed. */
    public static final int REFUSED = -1;

    private final int limit;
    private final BitSet used = new BitSet();
    private volatile @Nullable Object[] entries = new Object[16];
    private boolean closed;

    public HandleTable(int limit) {
        this.limit = limit;
    }

    public synchronized int size() {
        return used.cardinality();
    }

    public synchronized int add(T entry) {
        int handle = used.nextClearBit(0);
        if (closed || handle >= limit) {
            return REFUSED;
        }
        @Nullable Object[] grown = handle < entries.length ? entries : Arrays.copyOf(entries, handle * 2);
        grown[handle] = entry;
        entries = grown;
        used.set(handle);
        return handle;
    }

    @SuppressWarnings("unchecked") // Only add stores entries.
    public @Nullable T get(long handle) {
        @Nullable Object[] current = entries;
        return handle >= 0 && handle < current.length ? (T) current[(int) handle] : null;
    }

    public synchronized @Nullable T remove(long handle) {
        T entry = get(handle);
        if (entry != null) {
            entries[(int) handle] = null;
            used.clear((int) handle);
        }
        return entry;
    }

    /** Refuses further entries and hands over those that are left. */
    public synchronized List<T> close() {
        closed = true;
        List<T> left = new ArrayList<>();
        for (int handle = used.nextSetBit(0); handle >= 0; handle = used.nextSetBit(handle + 1)) {
            left.add(Objects.requireNonNull(remove(handle)));
        }
        return left;
    }
}
