package dev.belljar.vm.diagnostics;

import dev.belljar.gc.CollectionKind;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.heap.Mirrors;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.Frames;
import dev.belljar.vm.threads.GuestThread;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Writes the live heap as HPROF. An object's id is its address, and a class's is that of its mirror. */
public final class HeapDump {
    private static final int LOAD_CLASS = 0x02;
    private static final int STACK_FRAME = 0x04;
    private static final int STACK_TRACE = 0x05;
    private static final int ROOT_JAVA_FRAME = 0x03;
    private static final int ROOT_STICKY_CLASS = 0x05;
    private static final int ROOT_THREAD_OBJECT = 0x08;
    private static final int ROOT_GLOBAL = 0x01;
    private static final int CLASS_DUMP = 0x20;
    private static final int INSTANCE_DUMP = 0x21;
    private static final int OBJECT_ARRAY_DUMP = 0x22;
    private static final int PRIMITIVE_ARRAY_DUMP = 0x23;

    /** The index of a kind is HPROF's code for it. */
    private static final String TYPE_CODES = "  L ZCFDBSIJ";

    /** The empty stack trace that every object names as the place of its allocation. Those of the threads follow. */
    private static final int NO_TRACE = 1;

    private static final int ID = HprofOutput.ID_BYTES;
    private static final int NATIVE_LINE = -3;

    private final Vm vm;
    private final HprofOutput out;
    private final Map<GuestClass, Integer> classSerials = new LinkedHashMap<>();
    private final Map<GuestClass, List<GuestField>> instanceFields = new HashMap<>();
    private final List<GuestThread> threads;
    private long frameCount;

    private HeapDump(Vm vm, HprofOutput out) {
        this.vm = vm;
        this.out = out;
        this.threads = vm.threads().all().stream()
                .filter(thread -> thread.object() != 0)
                .toList();
    }

    /** Stops the world and collects it first. The stream is flushed and left open. */
    public static void write(GuestThread thread, OutputStream stream) throws IOException {
        Vm vm = thread.vm();
        vm.safepoints().stopTheWorld(thread);
        try {
            vm.heap().collectWhileStopped(CollectionKind.FULL);
            new HeapDump(vm, new HprofOutput(stream)).writeAll();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } finally {
            vm.safepoints().resume();
        }
    }

    private void writeAll() throws IOException {
        for (GuestClass type : vm.classes().all()) {
            if (!type.isPrimitive() && type.mirror() != 0) {
                declare(type);
            }
        }
        writeTrace(NO_TRACE, 0, 0);
        for (int i = 0; i < threads.size(); i++) {
            writeStack(threads.get(i), i + 1);
        }
        for (GuestClass type : classSerials.keySet()) {
            writeClass(type);
        }
        vm.heap().collector().forEachObject(object -> {
            try {
                writeObject(object);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        writeRoots();
        out.finish();
    }

    /** Some readers expect every name before the heap, so those of the fields are given here too. */
    private void declare(GuestClass type) throws IOException {
        for (GuestField field : type.members().allFields()) {
            out.nameId(field.name());
            if (type == vm.core().mirrorClass()) {
                out.nameId(mirrorFieldName(field));
            }
        }
        long name = out.nameId(type.name().replace('.', '+'));
        classSerials.put(type, classSerials.size() + 1);
        DataOutputStream data = out.record(LOAD_CLASS, 2 * Integer.BYTES + 2 * ID);
        data.writeInt(classSerials.size());
        data.writeLong(type.mirror());
        data.writeInt(NO_TRACE);
        data.writeLong(name);
    }

    private void writeStack(GuestThread thread, int serial) throws IOException {
        int depth = 0;
        for (Frames frames = new Frames(thread); frames.next(); depth++) {
            GuestMethod method = frames.method();
            long[] ids = {
                ++frameCount,
                out.nameId(method.name()),
                out.nameId(method.descriptor()),
                out.nameId(Objects.requireNonNullElse(method.owner().classFile().sourceFile(), "Unknown Source"))
            };
            DataOutputStream data = out.record(STACK_FRAME, 4 * ID + 2 * Integer.BYTES);
            for (long id : ids) {
                data.writeLong(id);
            }
            data.writeInt(classSerials.getOrDefault(method.owner(), 0));
            data.writeInt(method.isNative() ? NATIVE_LINE : method.lineAt(frames.bci()));
        }
        writeTrace(NO_TRACE + serial, serial, depth);
    }

    /** The trace is made of the frames that were written last. */
    private void writeTrace(int serial, int threadSerial, int depth) throws IOException {
        DataOutputStream data = out.record(STACK_TRACE, 3 * Integer.BYTES + (long) depth * ID);
        data.writeInt(serial);
        data.writeInt(threadSerial);
        data.writeInt(depth);
        for (long id = frameCount - depth + 1; id <= frameCount; id++) {
            data.writeLong(id);
        }
    }

    /** A mirror has no entry as an instance, so what it refers to is shown among its class's static fields. */
    private void writeClass(GuestClass type) throws IOException {
        DataOutputStream data = out.entry(CLASS_DUMP);
        data.writeLong(type.mirror());
        data.writeInt(NO_TRACE);
        data.writeLong(Mirrors.mirrorOrNull(type.superclass()));
        data.writeLong(type.loader().object());
        data.write(new byte[4 * ID]); // Signers, protection domain and two reserved ids.
        data.writeInt(type.isArray() ? 0 : valueBytes(instanceFieldsOf(type)));
        data.writeShort(0); // Constants.
        List<GuestField> statics =
                type.members().allFields().stream().filter(GuestField::isStatic).toList();
        List<GuestField> ofMirror = instanceFieldsOf(vm.core().mirrorClass()).stream()
                .filter(field -> field.kind() == 'L' && field.get(type.mirror()) != 0)
                .toList();
        data.writeShort(statics.size() + ofMirror.size());
        for (GuestField field : statics) {
            describe(data, field.name(), field);
            writeValue(data, field.kind(), field.staticAddress());
        }
        for (GuestField field : ofMirror) {
            describe(data, mirrorFieldName(field), field);
            data.writeLong(field.get(type.mirror()));
        }
        List<GuestField> own = instanceFieldsOf(type).stream()
                .filter(field -> field.owner() == type)
                .toList();
        data.writeShort(own.size());
        for (GuestField field : own) {
            describe(data, field.name(), field);
        }
    }

    private static String mirrorFieldName(GuestField field) {
        return "<" + field.name() + ">";
    }

    private void describe(DataOutputStream data, String name, GuestField field) throws IOException {
        data.writeLong(out.nameId(name));
        data.writeByte(TYPE_CODES.indexOf(field.kind()));
    }

    private void writeObject(@Ref long object) throws IOException {
        GuestClass type = vm.classes().of(object);
        if (type.isArray()) {
            writeArray(object, type);
        } else if (type != vm.core().mirrorClass()
                || Mirrors.classOf(vm, object).isPrimitive()) {
            List<GuestField> fields = instanceFieldsOf(type);
            DataOutputStream data = out.entry(INSTANCE_DUMP);
            data.writeLong(object);
            data.writeInt(NO_TRACE);
            data.writeLong(type.mirror());
            data.writeInt(valueBytes(fields));
            for (GuestField field : fields) {
                writeValue(data, field.kind(), object + field.offset());
            }
        }
    }

    /** As on HotSpot, an array is cut to the 4 GiB that a record can hold. */
    private void writeArray(@Ref long array, GuestClass type) throws IOException {
        char kind = type.elementType().kind();
        int shift = type.elementShift();
        int headerBytes = 1 + ID + 2 * Integer.BYTES + (kind == 'L' ? ID : 1);
        int length = (int) Math.min(GuestArrays.length(array), (HprofOutput.MAX_RECORD_BYTES - headerBytes) >> shift);
        DataOutputStream data = out.entry(
                kind == 'L' ? OBJECT_ARRAY_DUMP : PRIMITIVE_ARRAY_DUMP, headerBytes + ((long) length << shift));
        data.writeLong(array);
        data.writeInt(NO_TRACE);
        data.writeInt(length);
        if (kind == 'L') {
            data.writeLong(type.mirror());
        } else {
            data.writeByte(TYPE_CODES.indexOf(kind));
        }
        for (int i = 0; i < length; i++) {
            writeValue(data, kind, GuestArrays.elementAddress(array, i, shift));
        }
    }

    /** Whatever the VM holds for a reason other than a thread or a class is a global root, a kind that every reader knows. */
    private void writeRoots() throws IOException {
        Set<Long> written = new HashSet<>(Set.of(0L));
        for (int i = 0; i < threads.size(); i++) {
            GuestThread thread = threads.get(i);
            DataOutputStream data = root(ROOT_THREAD_OBJECT, thread.object());
            data.writeInt(i + 1);
            data.writeInt(NO_TRACE + i + 1);
            Set<Long> locals = new LinkedHashSet<>();
            thread.visitRoots(locals::add, true);
            locals.remove(0L);
            for (long local : locals) {
                root(ROOT_JAVA_FRAME, local).writeInt(i + 1);
                data.writeInt(-1); // The frame is not known.
            }
            written.addAll(locals);
        }
        for (GuestClass type : classSerials.keySet()) {
            if (type.isPermanent()) {
                root(ROOT_STICKY_CLASS, type.mirror());
                written.add(type.mirror());
            }
        }
        Set<Long> others = new LinkedHashSet<>();
        vm.heap().roots().visitRoots(others::add, true);
        others.removeAll(written);
        for (long other : others) {
            root(ROOT_GLOBAL, other).writeLong(0); // The id of a JNI handle.
        }
    }

    private DataOutputStream root(int tag, @Ref long object) throws IOException {
        DataOutputStream data = out.entry(tag);
        data.writeLong(object);
        return data;
    }

    /** The class's own first, then those of each superclass. */
    private List<GuestField> instanceFieldsOf(GuestClass type) {
        return instanceFields.computeIfAbsent(type, _ -> {
            List<GuestField> fields = new ArrayList<>();
            for (GuestClass current = type; current != null; current = current.superclass()) {
                current.members().allFields().stream()
                        .filter(field -> !field.isStatic())
                        .forEach(fields::add);
            }
            return fields;
        });
    }

    private static int valueBytes(List<GuestField> fields) {
        int bytes = 0;
        for (GuestField field : fields) {
            bytes += 1 << Memory.sizeShift(field.kind());
        }
        return bytes;
    }

    private static void writeValue(DataOutputStream data, char kind, long address) throws IOException {
        long value = Memory.get(kind, address);
        switch (Memory.sizeShift(kind)) {
            case 0 -> data.writeByte((int) value);
            case 1 -> data.writeShort((int) value);
            case 2 -> data.writeInt((int) value);
            default -> data.writeLong(value);
        }
    }
}
