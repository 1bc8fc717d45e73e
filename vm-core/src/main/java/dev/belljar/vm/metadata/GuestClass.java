package dev.belljar.vm.metadata;

import dev.belljar.gc.ReferenceStrength;
import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.classfile.ClassFile;
import dev.belljar.vm.classfile.CodeAttribute;
import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.classfile.InnerClass;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.linking.MethodLookup;
import dev.belljar.vm.linking.Resolver;
import dev.belljar.vm.loading.GuestLoader;
import dev.belljar.vm.loading.GuestModule;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.runtime.VmFault;
import dev.belljar.vm.verifier.TypeHierarchy;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A loaded class, interface, array class or primitive type. It is complete before any other thread can find it. */
public final class GuestClass implements TypeHierarchy.LoadedClass {
    /** The steps of JVMS 5.4 and 5.5. */
    public enum State {
        LOADED,
        LINKED,
        INITIALIZING,
        INITIALIZED,
        FAILED
    }

    /** How a class came to be, which decides its name, its life and how far it is trusted. */
    public record Origin(
            GuestLoader loader, GuestModule module, boolean hidden, boolean permanent, boolean obeysVmAnnotations) {}

    private static final int TYPE_FLAGS = AccessFlags.FINAL | AccessFlags.ABSTRACT;
    private static final int VISIBILITY = AccessFlags.PUBLIC | AccessFlags.PROTECTED | AccessFlags.PRIVATE;

    private final Vm vm;
    private final String name;
    private final Origin origin;
    private final @Nullable ClassFile file;
    private final @Nullable GuestClass superclass;
    private final List<GuestClass> interfaces;
    private final @Nullable GuestClass elementType;
    private final char kind;
    private final int accessFlags;
    private final Members members;
    private final FieldLayout layout;

    private final AtomicReferenceArray<@Nullable Object> resolvedConstants;
    private @Nullable String packageName;
    private @Nullable Set<GuestClass> allInterfaces;

    private boolean saved;
    private volatile boolean hasAllSavedConstants;
    private int shape;
    private long record;
    private @Nullable DispatchTable dispatchTable;
    private @Ref long mirror;

    @Ref
    long staticReferences;

    @Ref
    long staticPrimitives;

    private volatile State state;
    private volatile @Nullable GuestClass arrayClass;
    private volatile @Nullable GuestClass nestHost;

    private GuestClass(
            Vm vm,
            String name,
            Origin origin,
            @Nullable ClassFile file,
            @Nullable GuestClass superclass,
            List<GuestClass> interfaces,
            @Nullable GuestClass elementType,
            char kind) {
        this.vm = vm;
        this.name = name;
        this.origin = origin;
        this.file = file;
        this.superclass = superclass;
        this.interfaces = interfaces;
        this.elementType = elementType;
        this.kind = kind;
        this.accessFlags = file != null
                ? file.accessFlags()
                : TYPE_FLAGS | (elementType == null ? AccessFlags.PUBLIC : elementType.accessFlags & VISIBILITY);
        this.state = file == null ? State.INITIALIZED : State.LOADED;
        this.resolvedConstants =
                new AtomicReferenceArray<>(file == null ? 0 : file.pool().size());
        this.members = new Members(this, file);
        this.layout = new FieldLayout(superclass == null ? null : superclass.layout, members.allFields());
    }

    public static GuestClass ofFile(
            Vm vm,
            String name,
            Origin origin,
            ClassFile file,
            @Nullable GuestClass superclass,
            List<GuestClass> interfaces) {
        return new GuestClass(vm, name, origin, file, superclass, interfaces, null, 'L');
    }

    public static GuestClass ofArray(GuestClass element, GuestClass object, List<GuestClass> interfaces) {
        return new GuestClass(
                element.vm, "[".concat(element.descriptor()), element.origin, null, object, interfaces, element, 'L');
    }

    public static GuestClass ofPrimitive(Vm vm, Origin origin, char kind) {
        return new GuestClass(
                vm, Descriptors.sourceName(String.valueOf(kind)), origin, null, null, List.of(), null, kind);
    }

    /** As on HotSpot, a finalizer that only returns does not count. */
    boolean findFinalizer() {
        for (int i = 0; i < members.methods().size(); i++) {
            GuestMethod method = members.methods().get(i);
            if (method.name().equals("finalize") && method.descriptor().equals("()V") && !method.isStatic()) {
                CodeAttribute code = method.info().code();
                return code == null || code.length() > 1;
            }
        }
        return superclass != null && superclass.hasFinalizer();
    }

    void attachShape(int newShape, long recordAddress) {
        shape = newShape;
        record = recordAddress;
        dispatchTable = new DispatchTable(recordAddress);
    }

    public void attachMirror(@Ref long newMirror, @Ref long references, @Ref long primitives) {
        mirror = newMirror;
        staticReferences = references;
        staticPrimitives = primitives;
        Memory.putLong(record + ClassRecord.MIRROR, newMirror);
    }

    /** Joins a class from a boot image to its record and its mirror, which are there already. */
    public void restore(int savedShape, @Ref long savedMirror, @Ref long references, @Ref long primitives) {
        attachShape(savedShape, vm.heap().collector().shapes().baseAddress() + savedShape);
        attachMirror(savedMirror, references, primitives);
        saved = true;
    }

    public boolean isSaved() {
        return saved;
    }

    public Vm vm() {
        return vm;
    }

    /** The internal name, such as {@code java/lang/String}, {@code [I} or {@code int}. A hidden class's ends in {@code .0x…}. */
    public String name() {
        return name;
    }

    /** What {@link Class#getName} returns. */
    public String javaName() {
        String dotted = name.replace('/', '.');
        int suffix = origin.hidden ? name.lastIndexOf('.') : -1;
        return suffix < 0 ? dotted : dotted.substring(0, suffix) + '/' + dotted.substring(suffix + 1);
    }

    public String descriptor() {
        return isPrimitive() ? String.valueOf(kind) : Descriptors.descriptorOf(name);
    }

    /** In internal form; empty for the unnamed package. An array is in the package of its elements. */
    public String packageName() {
        String found = packageName;
        if (found == null) {
            found = elementType != null ? elementType.packageName() : packageOf(name);
            packageName = found;
        }
        return found;
    }

    public static String packageOf(String className) {
        return className.substring(0, Math.max(0, className.lastIndexOf('/')));
    }

    public GuestLoader loader() {
        return origin.loader;
    }

    public GuestModule module() {
        return origin.module;
    }

    /** Only for a class or interface. */
    @Override
    public ClassFile classFile() {
        return Objects.requireNonNull(file);
    }

    /** For an interface or an array, {@code Object}. */
    @Override
    public @Nullable GuestClass superclass() {
        return superclass;
    }

    public List<GuestClass> interfaces() {
        return interfaces;
    }

    /** Every interface that the class implements or extends, however indirectly. */
    public synchronized Set<GuestClass> allInterfaces() {
        if (allInterfaces == null) {
            Set<GuestClass> inherited = superclass == null ? Set.of() : superclass.allInterfaces();
            Set<GuestClass> all = interfaces.isEmpty() ? inherited : new LinkedHashSet<>(inherited);
            for (GuestClass direct : interfaces) {
                all.add(direct);
                all.addAll(direct.allInterfaces());
            }
            allInterfaces = all;
        }
        return allInterfaces;
    }

    /** The component type of an array class. */
    public GuestClass elementType() {
        return Objects.requireNonNull(elementType);
    }

    /** The class itself, or for an array the innermost element type. */
    public GuestClass baseType() {
        return elementType == null ? this : elementType.baseType();
    }

    public int elementShift() {
        return Memory.sizeShift(elementType().kind);
    }

    /** One of {@code ZBCSIFJDV} for a primitive type, otherwise {@code L}. */
    public char kind() {
        return kind;
    }

    public int accessFlags() {
        return accessFlags;
    }

    /** What {@link Class#getModifiers} returns: a nested class's flags are those of its InnerClasses entry. */
    public int modifiers() {
        if (file == null) {
            return elementType == null ? accessFlags : TYPE_FLAGS | (elementType.modifiers() & VISIBILITY);
        }
        InnerClass row = innerClassRow();
        return (row != null ? row.accessFlags() : accessFlags) & ~AccessFlags.SUPER;
    }

    public List<InnerClass> innerClasses() {
        return file == null ? List.of() : file.innerClasses();
    }

    /** What a nested class says of itself. */
    public @Nullable InnerClass innerClassRow() {
        for (InnerClass row : innerClasses()) {
            if (row.innerClassIndex() != 0
                    && classFile()
                            .pool()
                            .className(row.innerClassIndex())
                            .equals(classFile().name())) {
                return row;
            }
        }
        return null;
    }

    public boolean is(int accessFlag) {
        return (accessFlags & accessFlag) != 0;
    }

    public boolean isInterface() {
        return is(AccessFlags.INTERFACE);
    }

    public boolean isArray() {
        return elementType != null;
    }

    public boolean isPrimitive() {
        return kind != 'L';
    }

    public boolean isHidden() {
        return origin.hidden && elementType == null;
    }

    public boolean isRecord() {
        return superclass != null
                && superclass.name.equals("java/lang/Record")
                && is(AccessFlags.FINAL)
                && classFile().recordComponents() != null;
    }

    /** Whether the class can never unload. */
    public boolean isPermanent() {
        return origin.permanent;
    }

    public boolean obeysVmAnnotations() {
        return origin.obeysVmAnnotations;
    }

    public boolean hasFinalizer() {
        return Memory.getByte(record + ClassRecord.HAS_FINALIZER) != 0;
    }

    public boolean hasPolymorphicMethods() {
        return name.equals("java/lang/invoke/MethodHandle") || name.equals("java/lang/invoke/VarHandle");
    }

    public ReferenceStrength referenceStrength() {
        return switch (name) {
            case "java/lang/ref/SoftReference" -> ReferenceStrength.SOFT;
            case "java/lang/ref/WeakReference" -> ReferenceStrength.WEAK;
            case "java/lang/ref/FinalReference" -> ReferenceStrength.FINAL;
            case "java/lang/ref/PhantomReference" -> ReferenceStrength.PHANTOM;
            default -> superclass == null ? ReferenceStrength.NONE : superclass.referenceStrength();
        };
    }

    public Members members() {
        return members;
    }

    /** A field that the VM knows this class or a superclass to have. */
    public GuestField requireField(String fieldName) {
        for (GuestClass type = this; type != null; type = type.superclass) {
            GuestField field = type.members.field(fieldName);
            if (field != null) {
                return field;
            }
        }
        throw new VmFault("The class library's " + this + " has no field " + fieldName);
    }

    /** A method that the VM knows this class to declare or inherit. */
    public GuestMethod requireMethod(String methodName, String descriptor) {
        GuestMethod method = MethodLookup.find(this, methodName, descriptor);
        if (method == null) {
            throw new VmFault("The class library's " + this + " has no method " + methodName + descriptor);
        }
        return method;
    }

    public FieldLayout layout() {
        return layout;
    }

    public int instanceBytes() {
        return layout.instanceBytes();
    }

    /** The run-time constant pool: what each entry has resolved to so far. It belongs to {@link Resolver}. */
    public AtomicReferenceArray<@Nullable Object> resolvedConstants() {
        if (saved && !hasAllSavedConstants) {
            for (int i = 0; i < resolvedConstants.length(); i++) {
                resolvedConstant(i);
            }
            hasAllSavedConstants = true;
        }
        return resolvedConstants;
    }

    /** One entry of {@link #resolvedConstants}, which spares a saved class the making of all that it refers to. */
    public @Nullable Object resolvedConstant(int index) {
        Object known = resolvedConstants.get(index);
        if (known != null || !saved) {
            return known;
        }
        Object found = vm.saved().constant(this, index);
        return found == null ? null : recordConstant(index, found);
    }

    /** Returns the result that was recorded first. */
    public Object recordConstant(int index, Object result) {
        Object earlier = resolvedConstants.compareAndExchange(index, null, result);
        return earlier != null ? earlier : result;
    }

    /** The header of an instance, without flags. */
    public int shape() {
        return shape;
    }

    /** The address of the {@link ClassRecord}. */
    public long record() {
        return record;
    }

    public int checkOffset() {
        return Memory.getInt(record + ClassRecord.CHECK_OFFSET);
    }

    public DispatchTable dispatchTable() {
        return Objects.requireNonNull(dispatchTable);
    }

    public @Ref long mirror() {
        return mirror;
    }

    public State state() {
        return state;
    }

    public void setState(State newState) {
        state = newState;
    }

    public boolean isInitialized() {
        return state == State.INITIALIZED;
    }

    public @Nullable GuestClass arrayClassIfMade() {
        return arrayClass;
    }

    public void setArrayClass(GuestClass type) {
        arrayClass = type;
    }

    public @Nullable GuestClass nestHostIfKnown() {
        return nestHost;
    }

    public void setNestHost(GuestClass host) {
        nestHost = host;
    }

    /** Whether a value of this type can be assigned to the other. The answer is left where running code will find it. */
    public boolean isSubtypeOf(GuestClass other) {
        int checkOffset = other.checkOffset();
        int known = Memory.getInt(record + checkOffset);
        if (known == other.shape || known == -other.shape || checkOffset < ClassRecord.CACHE) {
            return known == other.shape;
        }
        boolean subtype = searchSupertypes(other);
        Memory.putInt(record + checkOffset, subtype ? other.shape : -other.shape);
        return subtype;
    }

    private boolean searchSupertypes(GuestClass other) {
        if (this == other) {
            return true;
        }
        if (other.isInterface()) {
            return allInterfaces().contains(other);
        }
        if (other.elementType != null) {
            return elementType != null && elementType.isSubtypeOf(other.elementType);
        }
        return superclass != null && superclass.searchSupertypes(other);
    }

    public boolean isInstance(@Ref long object) {
        return object != 0 && vm.classes().of(object).isSubtypeOf(this);
    }

    @Override
    public boolean isInSameRuntimePackage(TypeHierarchy.LoadedClass other) {
        GuestClass type = (GuestClass) other;
        return loader() == type.loader() && packageName().equals(type.packageName());
    }

    @Override
    public String toString() {
        return javaName();
    }
}
