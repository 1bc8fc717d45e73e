package dev.belljar.vm.metadata;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.gc.ShapeTable;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.limits.Quota;
import dev.belljar.vm.natives.binding.Ref;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Every class of one VM, by shape. It gives each new class its shape and record. */
public final class ClassTable implements AutoCloseable {
    private static final long BYTES_PER_CLASS = 2048;
    private static final long BYTES_PER_FILE_BYTE = 4;

    // What a guest may have loaded at once. The tables keep the rest of their room for the JDK's own classes.
    private static final int MAX_CLASSES = 1_000_000;
    private static final int MAX_DECLARED_METHODS = 3_500_000;

    private final Quota classes = new Quota(MAX_CLASSES);
    private final Quota methods = new Quota(MAX_DECLARED_METHODS);
    private final ShapeTable shapes;
    private final Quota metadata;
    private final long emptyDispatchTable = Memory.allocateZeroed(Long.BYTES);
    private volatile GuestClass[] byId = new GuestClass[2048];
    private SavedMetadata saved = SavedMetadata.NONE;
    private int savedIds;
    private long loaded;
    private long unloaded;

    public ClassTable(ShapeTable shapes, Quota metadata) {
        this.shapes = shapes;
        this.metadata = metadata;
    }

    public boolean hasRoomFor(GuestClass type) {
        return classes.hasRoomFor(1) && methods.hasRoomFor(declaredMethods(type)) && metadata.hasRoomFor(costOf(type));
    }

    private static int declaredMethods(GuestClass type) {
        return type.isArray() || type.isPrimitive()
                ? 0
                : type.classFile().methods().size();
    }

    /** An estimate of the host memory that a class takes, with its members and its resolved constants. */
    private static long costOf(GuestClass type) {
        return BYTES_PER_CLASS
                + (type.isArray() || type.isPrimitive()
                        ? 0
                        : BYTES_PER_FILE_BYTE * type.classFile().bytes().length + type.instanceBytes());
    }

    public GuestClass of(@Ref long object) {
        return byShape(Memory.getInt(object));
    }

    public GuestClass byShape(int shape) {
        GuestClass type = byId[shape >>> ObjectLayout.SHAPE_SHIFT];
        return type != null ? type : remember(Objects.requireNonNull(saved.classByShape(shape)));
    }

    private synchronized GuestClass remember(GuestClass type) {
        GuestClass[] table = byId;
        table[type.shape() >>> ObjectLayout.SHAPE_SHIFT] = type;
        byId = table;
        return type;
    }

    public void useSaved(SavedMetadata metadata) {
        saved = metadata;
    }

    /** Makes room for the classes of a boot image, whose shapes are defined already. */
    public synchronized void reserveSaved(int classCount) {
        savedIds = shapes.nextId();
        byId = new GuestClass[2 * savedIds];
        loaded = classCount;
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
        metadata.take(costOf(type));
        classes.take(1);
        methods.take(declaredMethods(type));
        table[id] = type;
        byId = table;
        loaded += type.isArray() || type.isPrimitive() ? 0 : 1;
    }

    public List<GuestClass> all() {
        for (int id = 1; id < savedIds; id++) {
            GuestClass type = saved.classByShape(id << ObjectLayout.SHAPE_SHIFT);
            if (type != null) {
                remember(type);
            }
        }
        return present();
    }

    /** All but those of a boot image that were never looked up here. */
    public synchronized List<GuestClass> present() {
        List<GuestClass> classes = new ArrayList<>();
        for (GuestClass type : byId) {
            if (type != null) {
                classes.add(type);
            }
        }
        return classes;
    }

    /** Drops what the records remember of subtype tests. No guest may be running. */
    public void clearSubtypeCaches() {
        for (int id = 1; id < shapes.nextId(); id++) {
            ClassRecord.clearCache(shapes.baseAddress() + (long) id * ShapeTable.RECORD_BYTES);
        }
    }

    @SuppressWarnings("NullAway") // Nothing looks up a freed shape.
    public synchronized void release(GuestClass type) {
        type.dispatchTable().reset(emptyDispatchTable);
        int id = type.shape() >>> ObjectLayout.SHAPE_SHIFT;
        byId[id] = null;
        shapes.release(id);
        metadata.giveBack(costOf(type));
        classes.giveBack(1);
        methods.giveBack(declaredMethods(type));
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
        for (GuestClass type : saved.classesMade()) {
            type.dispatchTable().reset(emptyDispatchTable);
        }
        for (GuestClass type : present()) {
            type.dispatchTable().reset(emptyDispatchTable);
        }
        Memory.UNSAFE.freeMemory(emptyDispatchTable);
    }
}
