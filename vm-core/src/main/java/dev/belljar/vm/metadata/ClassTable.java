package dev.belljar.vm.metadata;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.gc.ShapeTable;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.natives.binding.Ref;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every class of one VM, by shape. It gives each new class its shape and record. */
public final class ClassTable implements AutoCloseable {
    private final ShapeTable shapes;
    private final long emptyDispatchTable = Memory.allocateZeroed(Long.BYTES);
    private volatile GuestClass[] byId = new GuestClass[2048];
    private long loaded;
    private long unloaded;

    public ClassTable(ShapeTable shapes) {
        this.shapes = shapes;
    }

    public GuestClass of(@Ref long object) {
        return byShape(Memory.getInt(object));
    }

    public GuestClass byShape(int shape) {
        return byId[shape >>> ObjectLayout.SHAPE_SHIFT];
    }

    /** Makes the class usable as a type. */
    public synchronized void register(GuestClass type, @Nullable GuestClass displayParent) {
        int id = type.isArray()
                ? shapes.defineArray(type.elementShift(), !type.elementType().isPrimitive())
                : shapes.defineInstance(
                        type.instanceBytes(), type.layout().referenceOffsets(), type.referenceStrength());
        int shape = id << ObjectLayout.SHAPE_SHIFT;
        type.attachShape(shape, shapes.baseAddress() + shape);
        boolean mayBeInDisplay =
                type.isArray() ? type.elementType().checkOffset() < ClassRecord.CACHE : !type.isInterface();
        ClassRecord.write(type, displayParent, mayBeInDisplay);
        type.dispatchTable().reset(emptyDispatchTable);
        GuestClass[] table = id < byId.length ? byId : Arrays.copyOf(byId, 2 * id);
        table[id] = type;
        byId = table;
        loaded += type.isArray() || type.isPrimitive() ? 0 : 1;
    }

    public synchronized List<GuestClass> all() {
        List<GuestClass> classes = new ArrayList<>();
        for (GuestClass type : byId) {
            if (type != null) {
                classes.add(type);
            }
        }
        return classes;
    }

    /** Drops what a class's record remembers of other classes and methods. No guest may be running. */
    public void clearCaches(GuestClass type) {
        ClassRecord.clearCache(type);
        type.dispatchTable().reset(emptyDispatchTable);
    }

    @SuppressWarnings("NullAway") // Nothing looks up a freed shape.
    public synchronized void release(GuestClass type) {
        clearCaches(type);
        int id = type.shape() >>> ObjectLayout.SHAPE_SHIFT;
        byId[id] = null;
        shapes.release(id);
        unloaded += type.isArray() ? 0 : 1;
    }

    public synchronized long loadedCount() {
        return loaded;
    }

    public synchronized long unloadedCount() {
        return unloaded;
    }

    @Override
    public void close() {
        for (GuestClass type : all()) {
            clearCaches(type);
        }
        Memory.UNSAFE.freeMemory(emptyDispatchTable);
    }
}
