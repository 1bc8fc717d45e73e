package dev.belljar.vm.image;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.code.Instructions;
import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.linking.LinkedCall;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.metadata.InjectedFields;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.runtime.VmFault;
import dev.belljar.vm.threads.GuestThread;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Writes what {@link LazyMetadata} reads: a record for each class and each decoded method, and the indexes to them. */
final class MetadataWriter {
    private final Vm vm;
    private final ImageOutput out;
    private final List<GuestClass> classes;
    private final Set<GuestMethod> overridden = new HashSet<>();
    private final Map<MethodInfo, GuestMethod> declarations = new IdentityHashMap<>();

    MetadataWriter(Vm vm, ImageOutput out) {
        this.vm = vm;
        this.out = out;
        this.classes = vm.classes().all();
        for (GuestClass type : classes) {
            for (GuestMethod method : type.members().methods()) {
                declarations.put(method.info(), method);
                for (GuestClass ancestor = type.superclass();
                        ancestor != null && !type.isInterface();
                        ancestor = ancestor.superclass()) {
                    GuestMethod inherited = ancestor.members().method(method.name(), method.descriptor());
                    if (inherited != null) {
                        overridden.add(inherited);
                    }
                }
            }
            for (int i = 0; i < type.resolvedConstants().length(); i++) {
                if (type.resolvedConstants().get(i) instanceof GuestMethod named) {
                    named.id();
                }
            }
        }
    }

    /** Returns the position of the directory. */
    int write() {
        int[] classRecords = new int[vm.heap().collector().shapes().nextId()];
        Map<String, Integer> shapesByName = new HashMap<>();
        for (GuestClass type : classes) {
            classRecords[type.shape() >>> ObjectLayout.SHAPE_SHIFT] = out.position();
            writeClass(type);
            if (type.isPrimitive() || vm.loading().bootLoader().find(type.name()) == type) {
                shapesByName.put(type.isPrimitive() ? LazyMetadata.keyOf(type.kind()) : type.name(), type.shape());
            }
        }
        int[] methodOwners = new int[vm.methods().nextId()];
        int[] codeRecords = new int[methodOwners.length];
        for (GuestMethod method : vm.methods().all()) {
            methodOwners[method.id()] = method.owner().shape();
            RegisterCode code = method.registerCodeIfDecoded();
            if (code != null) {
                codeRecords[method.id()] = out.position();
                writeCode(code);
            }
        }
        Map<String, Integer> strings = new HashMap<>();
        vm.strings().all().forEach((text, string) -> strings.put(text, out.encode(string)));
        int classIndex = NameIndex.write(out, shapesByName);
        int stringIndex = NameIndex.write(out, strings);
        int modules = SavedModules.write(vm, out);
        int directory = out.position();
        out.putInts(classRecords)
                .putInts(methodOwners)
                .putInts(codeRecords)
                .putInt(classIndex)
                .putInt(stringIndex)
                .putInt(modules);
        return directory;
    }

    private void writeClass(GuestClass type) {
        out.putInt(type.isArray() ? type.elementType().shape() : 0).putInt(type.kind());
        if (!type.isArray() && !type.isPrimitive()) {
            out.putString(type.name()).putBytes(type.classFile().bytes()).putInt(shapeOf(type.superclass()));
            out.putInts(type.interfaces().stream().map(GuestClass::shape).toList())
                    .putBoolean(type.isHidden());
        }
        out.putReference(type.mirror());
        out.putReference(Fields.get(GuestThread.current(), type.mirror(), InjectedFields.STATIC_REFERENCES));
        out.putReference(Fields.get(GuestThread.current(), type.mirror(), InjectedFields.STATIC_PRIMITIVES));
        out.putInt(type.state().ordinal()).putInt(type.dispatchTable().size());
        writeMethods(type);
        out.putLongs(constantsOf(type));
        out.putInt(type.isHidden() ? shapeOf(type.nestHostIfKnown()) : 0).putInt(shapeOf(type.arrayClassIfMade()));
    }

    private void writeMethods(GuestClass type) {
        out.putInts(type.members().methods().stream()
                .map(method -> method.idIfGiven() << 1 | (overridden.contains(method) ? 1 : 0))
                .toList());
        List<GuestMethod> synthetic = type.members().synthesized();
        out.putInt(synthetic.size());
        for (GuestMethod method : synthetic) {
            GuestMethod original = Objects.requireNonNull(declarations.get(method.info()));
            out.putInt(original.owner().shape())
                    .putInt(original.owner().members().methods().indexOf(original));
            out.putString(method.descriptor()).putInt(method.idIfGiven());
        }
    }

    /** In the order of their pool indexes, and laid out as {@link LazyMetadata#constant} says. */
    private long[] constantsOf(GuestClass type) {
        LongStream.Builder entries = LongStream.builder();
        for (int index = 0; index < type.resolvedConstants().length(); index++) {
            Object constant = type.resolvedConstants().get(index);
            if (constant != null) {
                entries.add((long) index << LazyMetadata.INDEX_SHIFT | encode(type, index, constant));
            }
        }
        return entries.build().toArray();
    }

    private long encode(GuestClass holder, int index, Object constant) {
        return switch (constant) {
            case GuestClass type -> type.shape();
            case GuestMethod method -> method.id();
            case GuestField field ->
                (long) field.owner().members().allFields().indexOf(field) << Integer.SIZE
                        | field.owner().shape();
            case Long reference
            when Descriptors.kindOf(holder.classFile().pool().loadableDescriptor(index)) == 'L' ->
                out.encode(reference);
            default ->
                throw new VmFault("A boot image cannot hold constant " + index + " of " + holder + ": " + constant);
        };
    }

    private void writeCode(RegisterCode code) {
        RegisterCode.Outline outline = code.outline();
        out.putInt((int) (code.address() - vm.codeArena().baseAddress()))
                .putInts(outline.origins())
                .putLongs(outline.blockStarts().toLongArray());
        out.putInt(outline.localCount())
                .putInt(outline.frameBytes())
                .putInt(outline.unlockHandlerPosition())
                .putInt(outline.handlerPositions().length);
        for (int[] positions : outline.handlerPositions()) {
            out.putInts(positions);
        }
        for (int position = 0;
                position < code.lengthBytes();
                position += Instructions.length(code.address() + position)) {
            Object outcome = code.linkedCall(position);
            if (outcome instanceof LinkedCall call) {
                out.putInt(position).putInt(call.target().id()).putReference(call.appendix());
            } else if (outcome != null) {
                throw new VmFault("A boot image cannot hold the failed call in " + code.method());
            }
        }
        out.putInt(-1);
    }

    private static int shapeOf(@Nullable GuestClass type) {
        return type == null ? 0 : type.shape();
    }
}
