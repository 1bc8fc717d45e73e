package dev.belljar.vm.image;

import dev.belljar.gc.Heap;
import dev.belljar.gc.ObjectLayout;
import dev.belljar.gc.ShapeTable;
import dev.belljar.vm.code.CodeArena;
import dev.belljar.vm.code.Instructions;
import dev.belljar.vm.code.Ops;
import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.interpreter.InterpretedCode;
import dev.belljar.vm.metadata.ClassRecord;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.metadata.MethodTable;
import dev.belljar.vm.runtime.Vm;
import java.util.List;

/** The raw memory of a VM in an image: its heap, class records, dispatch tables, register code and method records. */
final class SavedMemory {
    /** Where the address lies in {@link ClassRecord#DISPATCH}. */
    private static final int DISPATCH_SHIFT = 16;

    private SavedMemory() {}

    /** A full collection must have just ended. */
    static void write(Vm vm, ImageOutput out) {
        writeHeap(vm, out);
        writeClassRecords(vm, out);
        writeCode(vm, out);
        writeMethodRecords(vm, out);
    }

    /** The VM must be as new. */
    static void restore(Vm vm, ImageInput in) {
        Heap heap = vm.heap().collector();
        heap.restoreLayout(in.getLongs());
        Segment.restore(in, heap.baseAddress(), heap.baseAddress());

        heap.shapes().restoreIds(in.getInt(), in.getInt());
        long tables = vm.rawAllocations().allocate(in.getInt());
        Segment.restore(in, tables);
        Segment.restore(in, heap.shapes().baseAddress(), heap.baseAddress(), tables << DISPATCH_SHIFT);

        CodeArena arena = vm.codeArena();
        arena.restoreOwners(in.getInts());
        Segment.restore(in, arena.baseAddress(), heap.baseAddress());

        MethodTable methods = vm.methods();
        methods.reserveIdsBelow(in.getInt());
        Segment.restore(in, methods.baseAddress(), arena.baseAddress(), methods.baseAddress());
    }

    private static void writeHeap(Vm vm, ImageOutput out) {
        Heap heap = vm.heap().collector();
        Segment objects = new Segment(heap.baseAddress(), heap.topAddress() - heap.baseAddress(), heap.baseAddress());
        heap.forEachObject(object -> {
            objects.copy(object, heap.sizeOf(object));
            GuestClass type = vm.classes().of(object);
            for (int offset : type.layout().referenceOffsets()) {
                objects.relocate(object + offset, 0);
            }
            for (int i = 0;
                    type.isArray() && !type.elementType().isPrimitive() && i < GuestArrays.length(object);
                    i++) {
                objects.relocate(GuestArrays.referenceAddress(object, i), 0);
            }
        });
        out.putLongs(heap.layout());
        objects.write(out);
    }

    private static void writeClassRecords(Vm vm, ImageOutput out) {
        Heap heap = vm.heap().collector();
        ShapeTable shapes = heap.shapes();
        List<GuestClass> classes = vm.classes().all();
        long tableBytes = 0;
        for (GuestClass type : classes) {
            shapes.setOwner(type.shape() >>> ObjectLayout.SHAPE_SHIFT, 0);
            tableBytes += dispatchTableBytes(type);
        }
        Segment records = Segment.copyOf(
                shapes.baseAddress(), (long) shapes.nextId() * ShapeTable.RECORD_BYTES, heap.baseAddress(), 0);
        Segment tables = new Segment(0, tableBytes);
        long next = 0;
        for (GuestClass type : classes) {
            long dispatch = Memory.getLong(type.record() + ClassRecord.DISPATCH);
            records.relocate(type.record() + ClassRecord.MIRROR, 0);
            records.setPointer(type.record() + ClassRecord.DISPATCH, 1, next << DISPATCH_SHIFT | (char) dispatch);
            for (long offset = 0; offset < dispatchTableBytes(type); offset += Long.BYTES, next += Long.BYTES) {
                tables.set(next, Memory.getLong((dispatch >>> DISPATCH_SHIFT) + offset));
            }
        }
        shapes.requireSelfContained();
        out.putInt(shapes.nextId()).putInt(shapes.releasedId()).putInt((int) tableBytes);
        tables.write(out);
        records.write(out);
    }

    private static long dispatchTableBytes(GuestClass type) {
        return ((char) Memory.getLong(type.record() + ClassRecord.DISPATCH) + 1L) * Long.BYTES;
    }

    /** The profiles are wiped, since the warm-up says nothing about the program that will run. */
    private static void writeCode(Vm vm, ImageOutput out) {
        CodeArena arena = vm.codeArena();
        Segment words = new Segment(
                arena.baseAddress(), arena.usedBytes(), vm.heap().collector().baseAddress());
        for (GuestMethod method : vm.methods().all()) {
            RegisterCode code = method.registerCodeIfDecoded();
            if (code == null) {
                continue;
            }
            code.clearProfile();
            words.copy(code.address(), code.lengthBytes());
            for (long pc = code.address(); pc < code.address() + code.lengthBytes(); pc += Instructions.length(pc)) {
                if (Instructions.op(pc) == Ops.CONST_64
                        && Instructions.isResolved(pc)
                        && code.resultKind(code.positionOf(pc)) == 'L') {
                    words.relocate(pc + Ops.SECOND_WORD, 0);
                }
            }
        }
        out.putInts(arena.owners());
        words.write(out);
    }

    private static void writeMethodRecords(Vm vm, ImageOutput out) {
        MethodTable methods = vm.methods();
        Segment records = new Segment(
                methods.baseAddress(),
                (long) methods.nextId() * MethodTable.RECORD_BYTES,
                vm.codeArena().baseAddress(),
                methods.baseAddress());
        for (GuestMethod method : methods.all()) {
            records.copy(methods.recordOf(method), MethodTable.OVERRIDDEN + Long.BYTES);
            records.relocate(
                    methods.recordOf(method) + MethodTable.ENTRY, method.code instanceof InterpretedCode ? 0 : 1);
        }
        out.putInt(methods.nextId());
        records.write(out);
    }
}
