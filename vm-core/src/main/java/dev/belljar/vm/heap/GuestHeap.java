package dev.belljar.vm.heap;

import dev.belljar.gc.CollectionKind;
import dev.belljar.gc.Heap;
import dev.belljar.gc.HeapOptions;
import dev.belljar.gc.ObjectLayout;
import dev.belljar.gc.ThreadAllocator;
import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;

/** Makes guest objects, and stops the world for a collection when there is no room. Every allocation may collect. */
public final class GuestHeap {
    /** HotSpot refuses longer arrays. */
    private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 2;

    private final Vm vm;
    private final Heap collector;
    private final Roots roots;
    private final CollectionHistory history;

    public GuestHeap(Vm vm, HeapOptions options) {
        this.vm = vm;
        this.collector = new Heap(options);
        this.roots = new Roots(vm);
        this.history = new CollectionHistory(vm);
        collector.setListener(history);
    }

    public Heap collector() {
        return collector;
    }

    public Roots roots() {
        return roots;
    }

    public CollectionHistory history() {
        return history;
    }

    /** A zeroed instance, rooted in the thread's locals. Neither the class nor the object is initialised. */
    public @Ref long newInstance(GuestThread thread, GuestClass type) {
        return thread.keep(allocateInstance(thread, type.shape(), type.instanceBytes()));
    }

    /** Like {@link #newInstance}, for a class that the guest has chosen: it is checked and initialised first. */
    public @Ref long newUnconstructed(GuestThread thread, GuestClass type) {
        if (type.is(AccessFlags.ABSTRACT | AccessFlags.INTERFACE)) {
            throw Throwables.create(
                    thread, "java/lang/InstantiationException", type.isPrimitive() ? null : type.javaName());
        }
        if (type == vm.core().mirrorClass()) {
            throw Throwables.create(thread, "java/lang/IllegalAccessException", type.javaName());
        }
        vm.initializer().initialize(thread, type);
        return newInstance(thread, type);
    }

    /** A zeroed array of the given array class, rooted in the thread's locals. */
    public @Ref long newArray(GuestThread thread, GuestClass arrayType, int length) {
        return thread.keep(allocateArray(thread, arrayType.shape(), arrayType.elementShift(), length));
    }

    /** Leaves it to the caller to root the result. */
    public @Ref long allocateInstance(GuestThread thread, int shape, int sizeBytes) {
        return formatInstance(allocate(thread, shape, sizeBytes), shape);
    }

    /** Like {@link #allocateInstance}, for compiled code, which takes small objects from unzeroed runs. */
    public @Ref long refillAndAllocateInstance(GuestThread thread, int shape, int sizeBytes) {
        return formatInstance(
                refillAndAllocate(thread, shape, sizeBytes, sizeBytes <= ObjectLayout.MAX_UNZEROED_BYTES), shape);
    }

    private static long formatInstance(long cell, int shape) {
        Memory.putInt(cell, shape);
        Memory.UNSAFE.storeStoreFence();
        return cell;
    }

    /** Leaves it to the caller to root the result. */
    public @Ref long allocateArray(GuestThread thread, int shape, int elementShift, int length) {
        if (length < 0) {
            throw Throwables.negativeArraySize(thread, length);
        }
        if (length > MAX_ARRAY_LENGTH) {
            throw Throwables.create(thread, "java/lang/OutOfMemoryError", "Requested array size exceeds VM limit");
        }
        long array = allocate(thread, shape, FastPaths.arrayBytes(length, elementShift));
        FastPaths.formatArray(array, shape, length);
        return array;
    }

    /** A shallow copy, rooted in the thread's locals. */
    public @Ref long copyOf(GuestThread thread, @Ref long object) {
        GuestClass type = vm.classes().of(object);
        if (type.isArray()) {
            int length = GuestArrays.length(object);
            long copy = newArray(thread, type, length);
            Memory.copy(
                    GuestArrays.dataAddress(object),
                    GuestArrays.dataAddress(copy),
                    (long) length << type.elementShift());
            return copy;
        }
        long copy = newInstance(thread, type);
        Memory.putInt(copy + ObjectLayout.FIRST_FIELD_OFFSET, Memory.getInt(object + ObjectLayout.FIRST_FIELD_OFFSET));
        Memory.copy(object + Long.BYTES, copy + Long.BYTES, type.instanceBytes() - Long.BYTES);
        return copy;
    }

    private long allocate(GuestThread thread, int shape, long sizeBytes) {
        long cell = sizeBytes <= ObjectLayout.MAX_INLINE_BYTES ? FastPaths.tryAllocate(thread.env(), sizeBytes) : 0;
        return cell != 0 ? cell : refillAndAllocate(thread, shape, sizeBytes, false);
    }

    private long refillAndAllocate(GuestThread thread, int shape, long sizeBytes, boolean unzeroedRun) {
        ThreadAllocator allocator = thread.allocator();
        long taken = allocator.takenBytes();
        long cell =
                unzeroedRun ? allocator.tryAllocateBesideUnzeroed((int) sizeBytes) : allocator.tryAllocate(sizeBytes);
        vm.observer().allocating(thread, shape, cell == 0 ? sizeBytes : allocator.takenBytes() - taken);
        return cell != 0 ? cell : collectAndAllocate(thread, sizeBytes);
    }

    private long collectAndAllocate(GuestThread thread, long sizeBytes) {
        long cell;
        vm.safepoints().stopTheWorld(thread);
        try {
            // Another thread may have collected while this one waited its turn.
            cell = thread.allocator().tryAllocate(sizeBytes);
            if (cell == 0) {
                cell = collector.collectAndAllocate(thread.allocator(), sizeBytes, roots);
                vm.pendingReferences().advanceSoftClock();
            }
        } finally {
            vm.safepoints().resume();
        }
        if (cell == 0) {
            vm.observer().heapIsFull(thread);
            throw Throwables.outOfMemory(thread);
        }
        return cell;
    }

    public void collect(GuestThread thread, CollectionKind kind) {
        vm.safepoints().stopTheWorld(thread);
        try {
            collectWhileStopped(kind);
        } finally {
            vm.safepoints().resume();
        }
    }

    public void collectWhileStopped(CollectionKind kind) {
        collector.collect(kind, roots);
        vm.pendingReferences().advanceSoftClock();
    }
}
