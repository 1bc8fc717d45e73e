package dev.belljar.vm.code;

import dev.belljar.vm.classfile.ClassFileException;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.limits.Quota;
import dev.belljar.vm.metadata.MethodTable;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import jdk.internal.misc.Unsafe;

/** The off-heap memory that holds register code. It can name the method of any instruction from its address. */
public final class CodeArena implements AutoCloseable {
    private static final int GRANULE_SHIFT = 5;

    private static final int GRANULES = 1 << 25;

    private final long base = Memory.UNSAFE.allocateMemory((long) GRANULES << GRANULE_SHIFT);
    private final long owners = Memory.UNSAFE.allocateMemory((long) GRANULES * Integer.BYTES);
    private final Map<Integer, ArrayDeque<Integer>> freeRunsByLength = new HashMap<>();
    private final MethodTable methods;
    private final Quota metadata;
    private int usedGranules;

    public CodeArena(MethodTable methods, Quota metadata) {
        this.metadata = metadata;
        this.methods = methods;
    }

    public long baseAddress() {
        return base;
    }

    public synchronized long usedBytes() {
        return (long) usedGranules << GRANULE_SHIFT;
    }

    /** The method id of each granule in use. */
    public synchronized int[] owners() {
        int[] ids = new int[usedGranules];
        Memory.UNSAFE.copyMemory(null, owners, ids, Unsafe.ARRAY_INT_BASE_OFFSET, (long) ids.length * Integer.BYTES);
        return ids;
    }

    /** Takes the first granules for the code of a boot image. */
    public synchronized void restoreOwners(int[] ids) {
        usedGranules = ids.length;
        Memory.UNSAFE.copyMemory(ids, Unsafe.ARRAY_INT_BASE_OFFSET, null, owners, (long) ids.length * Integer.BYTES);
    }

    synchronized long allocate(int methodId, int bytes) {
        int length = granules(bytes);

        ArrayDeque<Integer> free = freeRunsByLength.get(length);
        int first;
        if (free != null && !free.isEmpty()) {
            first = free.pop();
        } else if (length <= GRANULES - usedGranules) {
            first = usedGranules;
            usedGranules += length;
        } else {
            throw new ClassFileException("java/lang/OutOfMemoryError", "Metaspace");
        }

        for (int i = first; i < first + length; i++) {
            Memory.putInt(owners + (long) i * Integer.BYTES, methodId);
        }
        return base + ((long) first << GRANULE_SHIFT);
    }

    public synchronized void free(RegisterCode code) {
        metadata.giveBack(RegisterCode.costOf(code.lengthBytes(), code.frameBytes()));
        freeRunsByLength
                .computeIfAbsent(granules(code.lengthBytes()), _ -> new ArrayDeque<>())
                .push((int) (code.address() - base >> GRANULE_SHIFT));
    }

    /** Long runs are rounded up to few lengths, so that freed ones find another use. */
    private static int granules(int bytes) {
        int exact = (bytes - 1 >> GRANULE_SHIFT) + 1;
        int step = Math.max(1, Integer.highestOneBit(exact) >> 3);
        return (exact + step - 1) & -step;
    }

    public RegisterCode codeAt(long pc) {
        return methods.byId(Memory.getInt(owners + (pc - base >> GRANULE_SHIFT) * Integer.BYTES))
                .registerCode();
    }

    @Override
    public void close() {
        Memory.UNSAFE.freeMemory(base);
        Memory.UNSAFE.freeMemory(owners);
    }
}
