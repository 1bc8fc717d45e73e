package dev.belljar.vm.natives.jni;

import dev.belljar.gc.Liveness;
import dev.belljar.gc.RootVisitor;
import dev.belljar.vm.natives.binding.Ref;
import java.util.Arrays;

/**
 * The references of one kind that C holds. A handle carries a stamp that its entry has only until it is deleted, so a
 * stale one is always noticed. The owner guards changes from races; reading needs no lock.
 *
 * <pre>
 * handle  | stamp:32 | index:30 | kind:2 |
 * </pre>
 */
final class HandleTable {
    /** The values of {@code jobjectRefType}. */
    static final int INVALID = 0;

    static final int LOCAL = 1;
    static final int GLOBAL = 2;
    static final int WEAK = 3;
    private static final int KIND_BITS = 2;
    private static final int NONE = -1;

    private final int kind;
    /** For each index, the object and its handle; or null and the next free index, shifted to have no kind. */
    private volatile long[] entries = new long[64];

    private int size;
    private int stamp;
    private int firstFree = NONE;
    /** Where the current frame begins. Free entries below it are not reused. */
    private int floor;

    /** Tables that begin at different stamps reject each other's handles. */
    HandleTable(int kind, int firstStamp) {
        this.kind = kind;
        this.stamp = firstStamp;
    }

    static int kindOf(long handle) {
        return (int) handle & (1 << KIND_BITS) - 1;
    }

    private static int indexOf(long handle) {
        return (int) handle >>> KIND_BITS;
    }

    /** Null has the handle 0. */
    long add(@Ref long object) {
        if (object == 0) {
            return 0;
        }
        long[] table = entries;
        int index = firstFree;
        if (index != NONE) {
            firstFree = (int) (table[2 * index + 1] >> KIND_BITS);
        } else {
            index = size++;
            if (2 * index == table.length) {
                table = Arrays.copyOf(table, 2 * table.length);
                entries = table;
            }
        }
        long handle = (long) ++stamp << Integer.SIZE | (long) index << KIND_BITS | kind;
        table[2 * index] = object;
        table[2 * index + 1] = handle;
        return handle;
    }

    boolean contains(long handle) {
        int index = indexOf(handle);
        return kindOf(handle) == kind && index < size && entries[2 * index + 1] == handle;
    }

    /** The table must contain the handle. */
    @Ref
    long get(long handle) {
        return entries[2 * indexOf(handle)];
    }

    /** Returns whether the table contained the handle. */
    boolean remove(long handle) {
        if (!contains(handle)) {
            return false;
        }
        long[] table = entries;
        int index = indexOf(handle);
        table[2 * index] = 0;
        table[2 * index + 1] = (long) firstFree << KIND_BITS;
        if (index >= floor) {
            firstFree = index;
        }
        return true;
    }

    /** Begins a frame, and returns what {@link #popFrame} needs to go back to the one before. */
    long pushFrame() {
        long outer = (long) floor << Integer.SIZE | Integer.toUnsignedLong(firstFree);
        floor = size;
        firstFree = NONE;
        return outer;
    }

    void popFrame(long outer) {
        size = floor;
        floor = (int) (outer >> Integer.SIZE);
        firstFree = (int) outer;
    }

    void visit(RootVisitor visitor) {
        long[] table = entries;
        for (int i = 0; i < size; i++) {
            visitor.visit(table[2 * i]);
        }
    }

    /** A handle whose object has died stays valid, and stands for null. */
    void clearDead(Liveness liveness) {
        long[] table = entries;
        for (int i = 0; i < size; i++) {
            if (!liveness.isLive(table[2 * i])) {
                table[2 * i] = 0;
            }
        }
    }
}
