package dev.belljar.vm.threads;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.gc.RootVisitor;
import dev.belljar.vm.code.Env;
import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.natives.binding.Ref;

/** The locks that one thread holds, as an off-heap stack with an entry for each time it took one. */
public final class HeldLocks {
    private static final int FIRST_CAPACITY = 32;
    private static final long MAX_BYTES = 8 << 20;

    private final long env;
    /** The first entry stays 0, so that the fast paths can always read the one below the top. */
    private long base;

    HeldLocks(long env) {
        this.env = env;
        base = Memory.allocateZeroed(FIRST_CAPACITY * Long.BYTES);
        Memory.putLong(env + Env.LOCKS_TOP, base + Long.BYTES);
        Memory.putLong(env + Env.LOCKS_END, base + FIRST_CAPACITY * Long.BYTES);
    }

    private long top() {
        return Memory.getLong(env + Env.LOCKS_TOP);
    }

    public boolean holds(@Ref long object) {
        return (Memory.getInt(object) & ObjectLayout.LOCKED) != 0 && find(object) != 0;
    }

    private long find(@Ref long object) {
        for (long entry = top() - Long.BYTES; entry > base; entry -= Long.BYTES) {
            if ((Memory.getLong(entry) & ~FastPaths.REENTERED) == object) {
                return entry;
            }
        }
        return 0;
    }

    /** Bytecode can take a lock any number of times without leaving it. */
    boolean isAtLimit() {
        return top() - base >= MAX_BYTES && top() == Memory.getLong(env + Env.LOCKS_END);
    }

    void push(long entry) {
        long used = top() - base;
        if (top() == Memory.getLong(env + Env.LOCKS_END)) {
            base = Memory.UNSAFE.reallocateMemory(base, 2 * used);
            Memory.putLong(env + Env.LOCKS_END, base + 2 * used);
        }
        Memory.putLong(base + used, entry);
        Memory.putLong(env + Env.LOCKS_TOP, base + used + Long.BYTES);
    }

    /** Removes the object's latest entry and returns it, or 0 if it has none. */
    long remove(@Ref long object) {
        long address = find(object);
        if (address == 0) {
            return 0;
        }
        long entry = Memory.getLong(address);
        Memory.copy(address + Long.BYTES, address, top() - address - Long.BYTES);
        Memory.putLong(env + Env.LOCKS_TOP, top() - Long.BYTES);
        return entry;
    }

    /** The object of each entry, oldest first. */
    public long[] objects() {
        long[] objects = new long[(int) (top() - base) / Long.BYTES - 1];
        for (int i = 0; i < objects.length; i++) {
            objects[i] = Memory.getLong(base + (i + 1L) * Long.BYTES) & ~FastPaths.REENTERED;
        }
        return objects;
    }

    void visit(RootVisitor visitor) {
        for (long object : objects()) {
            visitor.visit(object);
        }
    }

    void free() {
        Memory.UNSAFE.freeMemory(base);
    }
}
