package dev.belljar.vm.image;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.vm.classfile.ClassFile;
import dev.belljar.vm.classfile.ConstantPool;
import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.linking.LinkedCall;
import dev.belljar.vm.loading.GuestLoader;
import dev.belljar.vm.loading.GuestModule;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.metadata.SavedMetadata;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes the host's objects for the classes and methods of an image. Nothing that holds its lock takes another of the VM's. */
final class LazyMetadata implements SavedMetadata {
    /** A saved constant is a long: the pool index from this bit on, then a field's index, then a shape, id or reference. */
    static final int INDEX_SHIFT = 48;

    private static final GuestClass.State[] STATES = GuestClass.State.values();

    private final Vm vm;
    private final ImageInput image;
    private final int[] classRecords;
    private final int[] methodOwners;
    private final int[] codeRecords;
    private final NameIndex shapesByName;
    private final NameIndex strings;
    private final SavedModules modules;
    private final @Nullable GuestClass[] classes;
    private final @Nullable GuestMethod[] methods;
    private final long[][] constants;
    private final int[][] methodMarks;

    LazyMetadata(Vm vm, ImageInput directory) {
        this.vm = vm;
        image = directory.at(0);
        classRecords = directory.getInts();
        methodOwners = directory.getInts();
        codeRecords = directory.getInts();
        shapesByName = new NameIndex(directory);
        strings = new NameIndex(directory);
        modules = new SavedModules(vm, image.at(directory.getInt()));
        classes = new GuestClass[classRecords.length];
        methods = new GuestMethod[methodOwners.length];
        constants = new long[classRecords.length][];
        methodMarks = new int[classRecords.length][];
    }

    /** No class can have this name. */
    static String keyOf(char primitiveKind) {
        return ";".concat(String.valueOf(primitiveKind));
    }

    SavedModules modules() {
        return modules;
    }

    @Override
    public synchronized @Nullable GuestClass classByShape(int shape) {
        int id = shape >>> ObjectLayout.SHAPE_SHIFT;
        if (id >= classRecords.length || classRecords[id] == 0) {
            return null;
        }
        if (classes[id] == null) {
            readClass(id);
        }
        return classes[id];
    }

    @Override
    public synchronized List<GuestClass> classesMade() {
        List<GuestClass> made = new ArrayList<>();
        for (GuestClass type : classes) {
            if (type != null) {
                made.add(type);
            }
        }
        return made;
    }

    private GuestClass require(int shape) {
        return Objects.requireNonNull(classByShape(shape));
    }

    /** Making a class can come round to itself, by way of the array of one of its supertypes. */
    private void readClass(int id) {
        ImageInput in = image.at(classRecords[id]);
        int elementShape = in.getInt();
        char kind = (char) in.getInt();
        GuestClass type = elementShape != 0
                ? newArray(require(elementShape))
                : kind != 'L' ? GuestClass.ofPrimitive(vm, origin(vm.loading().javaBase(), false), kind) : readFile(in);
        if (classes[id] != null) {
            return;
        }
        classes[id] = type;
        type.restore(id << ObjectLayout.SHAPE_SHIFT, in.getReference(), in.getReference(), in.getReference());
        type.setState(STATES[in.getInt()]);
        type.dispatchTable().adopt(in.getInt());
        readMethods(type, in);
        constants[id] = in.getLongs();
        GuestClass nestHost = classByShape(in.getInt());
        if (nestHost != null) {
            type.setNestHost(nestHost);
        }
        GuestClass array = classByShape(in.getInt());
        if (array != null) {
            type.setArrayClass(array);
        }
    }

    private GuestClass newArray(GuestClass element) {
        return GuestClass.ofArray(
                element,
                require(shapesByName.find("java/lang/Object")),
                List.of(
                        require(shapesByName.find("java/lang/Cloneable")),
                        require(shapesByName.find("java/io/Serializable"))));
    }

    private GuestClass readFile(ImageInput in) {
        String name = in.getString();
        ClassFile file = ClassFile.parse(in.getBytes(), true, true);
        GuestClass superclass = classByShape(in.getInt());
        List<GuestClass> interfaces = new ArrayList<>();
        for (int shape : in.getInts()) {
            interfaces.add(require(shape));
        }
        GuestModule module = vm.loading().moduleOf(vm.loading().bootLoader(), GuestClass.packageOf(name));
        return GuestClass.ofFile(vm, name, origin(module, in.getBoolean()), file, superclass, interfaces);
    }

    private GuestClass.Origin origin(GuestModule module, boolean hidden) {
        return new GuestClass.Origin(vm.loading().bootLoader(), module, hidden, true, true);
    }

    /** Each declared method has an int: its id or 0, above a bit that says whether it is overridden. */
    private void readMethods(GuestClass type, ImageInput in) {
        int[] marks = in.getInts();
        methodMarks[idOf(type)] = marks;
        for (int i = 0; i < marks.length; i++) {
            if (marks[i] > 1) {
                adopt(type.members().methods().get(i), marks[i] >> 1);
            }
        }
        for (int left = in.getInt(); left > 0; left--) {
            GuestMethod original = require(in.getInt()).members().methods().get(in.getInt());
            adopt(type.members().synthesize(original, in.getString()), in.getInt());
        }
    }

    private void adopt(GuestMethod method, int id) {
        if (id != 0) {
            methods[id] = method;
            vm.methods().adopt(method, id);
        }
    }

    @Override
    public @Nullable GuestClass findClass(String name) {
        int shape = shapesByName.find(name);
        return shape == NameIndex.ABSENT || name.startsWith(";") ? null : classByShape(shape);
    }

    @Override
    public @Nullable GuestClass primitive(char kind) {
        return classByShape(shapesByName.find(keyOf(kind)));
    }

    @Override
    public synchronized @Nullable GuestMethod methodById(int id) {
        return id < methods.length && classByShape(methodOwners[id]) != null ? methods[id] : null;
    }

    @Override
    public @Nullable RegisterCode codeOf(GuestMethod method) {
        int id = method.idIfGiven();
        if (id >= codeRecords.length || codeRecords[id] == 0) {
            return null;
        }
        ImageInput in = image.at(codeRecords[id]);
        long address = vm.codeArena().baseAddress() + in.getInt();
        int[] origins = in.getInts();
        BitSet blockStarts = BitSet.valueOf(in.getLongs());
        int localCount = in.getInt();
        int frameBytes = in.getInt();
        int unlockHandler = in.getInt();
        int[][] handlers = new int[in.getInt()][];
        for (int i = 0; i < handlers.length; i++) {
            handlers[i] = in.getInts();
        }
        RegisterCode code = new RegisterCode(
                method,
                address,
                new RegisterCode.Outline(origins, blockStarts, localCount, frameBytes, handlers, unlockHandler));
        for (int position = in.getInt(); position >= 0; position = in.getInt()) {
            code.recordLinkedCall(
                    position, new LinkedCall(Objects.requireNonNull(methodById(in.getInt())), in.getReference()));
        }
        return code;
    }

    @Override
    public synchronized @Nullable Object constant(GuestClass type, int poolIndex) {
        long[] entries = constants[idOf(type)];
        int found = Arrays.binarySearch(entries, (long) poolIndex << INDEX_SHIFT);
        int at = found >= 0 ? found : ~found;
        if (at == entries.length || entries[at] >>> INDEX_SHIFT != poolIndex) {
            return null;
        }
        int value = (int) entries[at];
        return switch (type.classFile().pool().tag(poolIndex)) {
            case ConstantPool.CLASS -> classByShape(value);
            case ConstantPool.METHOD_REF, ConstantPool.INTERFACE_METHOD_REF -> methodById(value);
            case ConstantPool.FIELD_REF ->
                require(value).members().allFields().get((char) (entries[at] >>> Integer.SIZE));
            default -> image.decode(value);
        };
    }

    @Override
    public synchronized boolean isOverridden(GuestMethod method) {
        GuestClass owner = method.owner();
        int index = owner.isSaved() ? owner.members().methods().indexOf(method) : -1;
        return index >= 0 && (methodMarks[idOf(owner)][index] & 1) != 0;
    }

    private static int idOf(GuestClass type) {
        return type.shape() >>> ObjectLayout.SHAPE_SHIFT;
    }

    @Override
    public @Ref long internedString(String text) {
        return image.decode(strings.find(text));
    }

    @Override
    public @Nullable GuestModule moduleOf(GuestLoader loader, String packageName) {
        return modules.find(loader, packageName);
    }

    @Override
    public List<String> packagesWithClasses() {
        return modules.packagesWithClasses();
    }

    @Override
    public void forgetShapes(BitSet shapeIds) {
        for (int record : codeRecords) {
            if (record != 0) {
                ImageInput in = image.at(record);
                RegisterCode.forgetShapes(
                        vm.codeArena().baseAddress() + in.getInt(), in.getInt() * Long.BYTES, shapeIds);
            }
        }
    }
}
