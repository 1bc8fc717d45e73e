package dev.belljar.gc;

import static dev.belljar.gc.ObjectLayout.ARRAY_DATA_OFFSET;
import static dev.belljar.gc.ObjectLayout.ARRAY_LENGTH_OFFSET;
import static dev.belljar.gc.ObjectLayout.REFERENCE_BYTES;
import static dev.belljar.gc.ObjectLayout.SHAPE_MASK;
import static dev.belljar.gc.ObjectLayout.SHAPE_SHIFT;
import static dev.belljar.gc.ObjectLayout.WORD_SHIFT;
import static dev.belljar.gc.RawMemory.UNSAFE;

/**
 * One record for each shape of object, at {@code baseAddress() + (header & SHAPE_MASK)}. The collector owns the first
 * {@link #COLLECTOR_BYTES} of a record and the VM the rest. Any thread may call.
 *
 * <pre>
 * | size:32 kind:8 element shift:8 strength:8 | slot map | address of the far slot map | owner | the VM's ...
 * </pre>
 *
 * A slot map has a bit for each word that holds a reference. The far one continues it for objects with references
 * beyond their first 64 words.
 */
public final class ShapeTable {
    public static final int RECORD_BYTES = 1 << SHAPE_SHIFT;
    public static final int COLLECTOR_BYTES = 32;

    static final int MAX_SHAPES = 1 << 20;
    static final long TABLE_BYTES = (long) MAX_SHAPES * RECORD_BYTES;

    /** The bytes of an object that one word of a slot map describes. */
    static final int MAP_SPAN_BYTES = Long.SIZE * REFERENCE_BYTES;

    static final byte UNDEFINED = 0;
    /** An instance whose slot map says everything. */
    static final byte PLAIN_INSTANCE = 1;

    static final byte PRIMITIVE_ARRAY = 2;
    static final byte REFERENCE_ARRAY = 3;
    /** An instance with a referent or a far slot map. */
    static final byte SPECIAL_INSTANCE = 4;

    private static final int SIZE = 0;
    private static final int KIND = 4;
    private static final int ELEMENT_SHIFT = 5;
    private static final int STRENGTH = 6;
    private static final int SLOT_MAP = 8;
    private static final int FAR_SLOT_MAP = 16;
    private static final int OWNER = 24;

    private static final ReferenceStrength[] STRENGTHS = ReferenceStrength.values();

    private final long baseAddress;

    private int nextId = 1;

    /** The head of a list of free records, linked through their size fields, or 0. */
    private int releasedId;

    ShapeTable(long baseAddress) {
        this.baseAddress = baseAddress;
    }

    public long baseAddress() {
        return baseAddress;
    }

    /**
     * Returns the id of a new shape. The offsets are multiples of 8 and include a reference object's referent and
     * discovered fields.
     *
     * @throws IllegalStateException if every id is in use
     */
    public synchronized int defineInstance(int sizeBytes, int[] referenceOffsets, ReferenceStrength strength) {
        int size = (int) ObjectLayout.align(Math.max(sizeBytes, 1));
        long[] map = new long[Math.ceilDiv(size, MAP_SPAN_BYTES)];
        boolean far = false;
        for (int offset : referenceOffsets) {
            if (offset <= 0 || offset >= size || offset % REFERENCE_BYTES != 0) {
                throw new IllegalArgumentException(
                        "No aligned reference fits at offset " + offset + " of " + size + " bytes");
            }
            map[offset / MAP_SPAN_BYTES] |= slotBit(offset);
            far |= offset >= MAP_SPAN_BYTES;
        }
        int id = define(far || strength != ReferenceStrength.NONE ? SPECIAL_INSTANCE : PLAIN_INSTANCE);
        long record = recordOfId(id);
        UNSAFE.putInt(record + SIZE, size);
        UNSAFE.putByte(record + STRENGTH, (byte) strength.ordinal());
        UNSAFE.putLong(record + SLOT_MAP, map[0]);
        if (far) {
            long farMap = UNSAFE.allocateMemory((long) map.length * Long.BYTES);
            for (int word = 0; word < map.length; word++) {
                UNSAFE.putLong(farMap + (long) word * Long.BYTES, map[word]);
            }
            UNSAFE.putLong(record + FAR_SLOT_MAP, farMap);
        }
        return id;
    }

    /**
     * Returns the id of a new shape whose elements take {@code 1 << elementShift} bytes.
     *
     * @throws IllegalStateException if every id is in use
     */
    public synchronized int defineArray(int elementShift, boolean holdsReferences) {
        if (elementShift < (holdsReferences ? WORD_SHIFT : 0) || elementShift > WORD_SHIFT) {
            throw new IllegalArgumentException("No such array element has the shift " + elementShift);
        }
        int id = define(holdsReferences ? REFERENCE_ARRAY : PRIMITIVE_ARRAY);
        UNSAFE.putByte(recordOfId(id) + ELEMENT_SHIFT, (byte) elementShift);
        return id;
    }

    /** In a full collection, each live object of the shape keeps {@code object} alive. 0 means no owner. */
    public void setOwner(int id, long object) {
        UNSAFE.putLong(recordOfId(id) + OWNER, object);
    }

    /** Frees the id for another shape. No live object may have it. */
    public synchronized void release(int id) {
        if (!isDefined(id)) {
            throw new IllegalArgumentException("Shape " + id + " is not defined");
        }
        long record = recordOfId(id);
        UNSAFE.freeMemory(UNSAFE.getLong(record + FAR_SLOT_MAP));
        RawMemory.zero(record, COLLECTOR_BYTES);
        UNSAFE.putInt(record + SIZE, releasedId);
        releasedId = id;
    }

    /** No id from this one on has been used. */
    public synchronized int nextId() {
        return nextId;
    }

    public synchronized int releasedId() {
        return releasedId;
    }

    /** Makes an unused table expect a copy of the records of one that had these ids. */
    public synchronized void restoreIds(int next, int released) {
        nextId = next;
        releasedId = released;
    }

    /** @throws IllegalStateException if a copy of the records would not be a copy of the table */
    public synchronized void requireSelfContained() {
        for (int id = 1; id < nextId; id++) {
            if (UNSAFE.getLong(recordOfId(id) + FAR_SLOT_MAP) != 0) {
                throw new IllegalStateException("Shape " + id + " has a slot map outside its record");
            }
        }
    }

    synchronized void releaseAll() {
        for (int id = 1; id < nextId; id++) {
            if (isDefined(id)) {
                release(id);
            }
        }
    }

    private int define(byte kind) {
        if (releasedId == 0 && nextId == MAX_SHAPES) {
            throw new IllegalStateException("More than " + (MAX_SHAPES - 1) + " shapes of object are in use");
        }
        int id = releasedId == 0 ? nextId++ : releasedId;
        releasedId = UNSAFE.getInt(recordOfId(id) + SIZE);
        RawMemory.zero(recordOfId(id), RECORD_BYTES);
        UNSAFE.putByte(recordOfId(id) + KIND, kind);
        return id;
    }

    boolean isDefined(int id) {
        return id > 0 && id < MAX_SHAPES && kind(recordOfId(id)) != UNDEFINED;
    }

    private long recordOfId(int id) {
        return baseAddress + (long) id * RECORD_BYTES;
    }

    long recordOf(long object) {
        return baseAddress + (UNSAFE.getInt(object) & SHAPE_MASK);
    }

    long sizeOf(long object) {
        long record = recordOf(object);
        byte kind = kind(record);
        if (kind != PRIMITIVE_ARRAY && kind != REFERENCE_ARRAY) {
            return UNSAFE.getInt(record + SIZE);
        }
        long length = UNSAFE.getInt(object + ARRAY_LENGTH_OFFSET);
        return ObjectLayout.align(ARRAY_DATA_OFFSET + (length << UNSAFE.getByte(record + ELEMENT_SHIFT)));
    }

    static long slotBit(int offset) {
        return 1L << (offset >>> WORD_SHIFT);
    }

    static byte kind(long record) {
        return UNSAFE.getByte(record + KIND);
    }

    static ReferenceStrength strength(long record) {
        return STRENGTHS[UNSAFE.getByte(record + STRENGTH)];
    }

    static long owner(long record) {
        return UNSAFE.getLong(record + OWNER);
    }

    static long slotMap(long record) {
        return UNSAFE.getLong(record + SLOT_MAP);
    }

    static int slotMapWords(long record) {
        return UNSAFE.getLong(record + FAR_SLOT_MAP) == 0
                ? 1
                : Math.ceilDiv(UNSAFE.getInt(record + SIZE), MAP_SPAN_BYTES);
    }

    static long slotMap(long record, int word) {
        return word == 0
                ? slotMap(record)
                : UNSAFE.getLong(UNSAFE.getLong(record + FAR_SLOT_MAP) + (long) word * Long.BYTES);
    }
}
