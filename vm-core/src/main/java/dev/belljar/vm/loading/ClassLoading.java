package dev.belljar.vm.loading;

import dev.belljar.gc.CollectionKind;
import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.guards.Domains;
import dev.belljar.vm.guards.Guards;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.KeepAlive;
import dev.belljar.vm.heap.Mirrors;
import dev.belljar.vm.linking.AccessControl;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.runtime.LogTopic;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds and defines classes (JVMS 5.3). Names are in internal form. Every method may run guest code and collect, so none
 * holds a host lock meanwhile: threads may race to make a class, and the one that is recorded first wins.
 */
public final class ClassLoading {
    private static final String NO_CLASS = "java/lang/NoClassDefFoundError";
    private static final String LINKAGE_ERROR = "java/lang/LinkageError";

    private final Vm vm;
    private final LoaderTable loaders = new LoaderTable();
    private final LoaderConstraints constraints = new LoaderConstraints();
    private final RuntimeImage image = new RuntimeImage();
    private final GuestModule javaBase = new GuestModule("java.base", loaders.boot());
    private final ClassDeriver deriver;
    private final ModulePatches patches;
    /** The classes that were loaded before a mirror could be made; null once they have theirs. */
    private @Nullable List<GuestClass> awaitingMirrors = new ArrayList<>();

    public ClassLoading(Vm vm) {
        this.vm = vm;
        this.deriver = new ClassDeriver(vm);
        this.patches = new ModulePatches(vm.options().properties());
    }

    public LoaderTable loaders() {
        return loaders;
    }

    public GuestLoader bootLoader() {
        return loaders.boot();
    }

    public LoaderConstraints constraints() {
        return constraints;
    }

    public GuestModule javaBase() {
        return javaBase;
    }

    /** A named module that has no packages yet. */
    public GuestModule addModule(GuestLoader loader, String name) {
        GuestModule module = loader.isBoot() && name.equals("java.base") ? javaBase : new GuestModule(name, loader);
        loader.modulesByName().put(name, module);
        return module;
    }

    public long hiddenNamesGiven() {
        return deriver.hiddenClasses.get();
    }

    public void continueHiddenNamesAfter(long given) {
        deriver.hiddenClasses.set(given);
    }

    /** Until the guest has defined java.base, it is the only module. */
    public GuestModule moduleOf(GuestLoader loader, String packageName) {
        GuestModule named = loader.modulesByPackage().get(packageName);
        named = named != null || !loader.isPermanent() ? named : vm.saved().moduleOf(loader, packageName);
        return named != null ? named : loader.isBoot() && javaBase.object() == 0 ? javaBase : loader.unnamedModule();
    }

    /** Loads a class or an array class as resolution does: one that is not found is a NoClassDefFoundError. */
    public GuestClass load(GuestThread thread, GuestLoader loader, String name) {
        GuestClass type;
        try {
            type = loadOrNull(thread, loader, name);
        } catch (GuestException e) {
            if (!Throwables.isPending(thread, "java/lang/ClassNotFoundException")) {
                throw e;
            }
            throw Throwables.create(thread, NO_CLASS, name, thread.takePendingException());
        }
        if (type == null) {
            throw Throwables.create(thread, NO_CLASS, name);
        }
        return type;
    }

    /** The type that a field descriptor, or {@code V}, stands for. */
    public GuestClass loadType(GuestThread thread, GuestLoader loader, String descriptor) {
        return descriptor.length() == 1
                ? vm.core().primitive(descriptor.charAt(0))
                : load(thread, loader, Descriptors.classNameOf(descriptor));
    }

    /** Null if the loader has no such class and did not throw. Whatever a guest loader throws passes through. */
    public @Nullable GuestClass loadOrNull(GuestThread thread, GuestLoader loader, String name) {
        GuestClass known = loader.find(name);
        if (known != null) {
            return known;
        }
        if (name.startsWith("[")) {
            GuestClass element = name.length() == 2
                    ? vm.core().primitive(name.charAt(1))
                    : loadOrNull(thread, loader, Descriptors.classNameOf(name.substring(1)));
            return element == null ? null : arrayOf(thread, element);
        }
        return loader.isBoot() ? loadFromImage(thread, name) : askGuestLoader(thread, loader, name);
    }

    /** The class that {@link #load} would give, if that needs no loading. Any host thread may ask. */
    public @Nullable GuestClass findLoaded(GuestLoader loader, String name) {
        if (!name.startsWith("[")) {
            return loader.find(name);
        }
        GuestClass element = name.length() == 2
                ? vm.core().primitive(name.charAt(1))
                : findLoaded(loader, Descriptors.classNameOf(name.substring(1)));
        return element == null ? null : element.arrayClassIfMade();
    }

    private @Nullable GuestClass loadFromImage(GuestThread thread, String name) {
        String moduleName = moduleOf(bootLoader(), GuestClass.packageOf(name)).name();
        if (moduleName == null) {
            return null;
        }
        byte[] patched = patches.read(moduleName, name);
        byte[] bytes = patched != null ? patched : image.read(moduleName, name);
        if (bytes == null) {
            return null;
        }
        Definition definition = new Definition(bootLoader(), name, bytes, 0, "jrt:/" + moduleName, null);
        return publish(thread, create(thread, definition, false), definition);
    }

    private @Nullable GuestClass askGuestLoader(GuestThread thread, GuestLoader loader, String name) {
        long object = loader.object();
        boolean serial = Fields.get(thread, object, "parallelLockMap") == 0;
        long mirror;
        if (serial) {
            vm.monitors().enter(thread, object);
        }
        try {
            GuestClass known = loader.find(name);
            if (known != null) {
                return known;
            }
            mirror = Calls.invokeVirtual(
                    thread,
                    object,
                    "loadClass",
                    "(Ljava/lang/String;)Ljava/lang/Class;",
                    GuestStrings.toGuest(thread, name.replace('/', '.')));
        } finally {
            if (serial) {
                vm.monitors().exit(thread, object);
            }
        }
        GuestClass found = Mirrors.classOfOrNull(thread, mirror);
        if (found == null
                || found.isPrimitive()
                || found.isHidden()
                || !found.name().equals(name)) {
            return null;
        }
        if (found.loader() != loader && !found.isPermanent()) {
            KeepAlive.with(thread, loader, mirror);
        }
        return record(thread, loader, found);
    }

    /** Defines a class for a guest. Its mirror is rooted in the thread's locals. */
    public GuestClass define(GuestThread thread, Definition definition) {
        GuestClass type = create(thread, definition, true);
        Guards guards = vm.guards();
        Domains domains = guards == null ? null : guards.domains();
        if (domains != null) {
            domains.classIsDefined(thread, type, definition);
        }
        if (publish(thread, type, definition) != type) {
            throw duplicate(thread, type);
        }
        return type;
    }

    private static GuestException duplicate(GuestThread thread, GuestClass type) {
        return Throwables.create(
                thread,
                LINKAGE_ERROR,
                "loader " + type.loader() + " attempted duplicate " + (type.isInterface() ? "interface" : "class")
                        + " definition for " + type + ". (" + AccessControl.whereIs(type) + ")");
    }

    /** The classes of the image are never refused: there are only so many, and reporting an error may need one. */
    private GuestClass create(GuestThread thread, Definition definition, boolean mayRefuse) {
        GuestClass type = deriver.derive(thread, definition, definition.loader().isBoot());
        if (mayRefuse) {
            // Once registered, a class lives as long as its loader, so only the loser of a race may get that far.
            if (type.loader().find(type.name()) != null) {
                throw duplicate(thread, type);
            }
            requireRoom(thread, type);
        }
        register(thread, type, type.superclass());
        Definition.Hidden hidden = definition.hidden();
        if (definition.protectionDomain() != 0) {
            Fields.set(thread, type.mirror(), "protectionDomain", definition.protectionDomain());
        }
        if (hidden != null) {
            GuestClass host = hidden.nestHost() != null ? hidden.nestHost() : type;
            type.setNestHost(host);
            type.resolvedConstants().set(type.classFile().thisClassIndex(), type);
            Fields.set(thread, type.mirror(), "classData", hidden.classData());
            if (host != type && !host.isPermanent()) {
                KeepAlive.with(thread, type, host.mirror());
            }
        }
        return type;
    }

    private GuestClass publish(GuestThread thread, GuestClass type, Definition definition) {
        Definition.Hidden hidden = definition.hidden();
        if (hidden == null || hidden.strong()) {
            KeepAlive.with(thread, type.loader(), type.mirror());
        }
        vm.hierarchy().add(type);
        GuestClass winner = hidden != null ? type : record(thread, type.loader(), type);
        if (winner == type && vm.logs(LogTopic.CLASS_LOAD)) {
            vm.log(
                    "class,load",
                    type + " source: " + (definition.source() != null ? definition.source() : "__JVM_DefineClass__"));
        }
        return winner;
    }

    private GuestClass record(GuestThread thread, GuestLoader loader, GuestClass type) {
        GuestClass recorded = constraints.record(loader, type);
        if (recorded == null) {
            throw Throwables.create(
                    thread,
                    LINKAGE_ERROR,
                    "loader constraint violation: loader " + loader + " wants to load class " + type
                            + ". A different class with the same name was previously loaded by another loader.");
        }
        return recorded;
    }

    public GuestClass arrayOf(GuestThread thread, GuestClass element) {
        GuestClass made = element.arrayClassIfMade();
        if (made != null) {
            return made;
        }
        GuestClass object = load(thread, bootLoader(), "java/lang/Object");
        GuestClass array = GuestClass.ofArray(
                element,
                object,
                List.of(
                        load(thread, bootLoader(), "java/lang/Cloneable"),
                        load(thread, bootLoader(), "java/io/Serializable")));
        GuestClass elementParent =
                element.isArray() ? displayParentOfArray(element.elementType()) : element.superclass();
        if (elementParent != null) {
            arrayOf(thread, elementParent);
        }
        if (element.isArray()) {
            requireRoom(thread, array);
        }
        register(thread, array, elementParent == null ? object : elementParent.arrayClassIfMade());
        KeepAlive.with(thread, element, array.mirror());
        synchronized (this) {
            if (element.arrayClassIfMade() == null) {
                element.setArrayClass(array);
            }
        }
        return Objects.requireNonNull(element.arrayClassIfMade());
    }

    /** The nearest supertype of an existing array of these elements that is not an interface or an array of one. */
    private GuestClass displayParentOfArray(GuestClass element) {
        GuestClass elementParent =
                element.isArray() ? displayParentOfArray(element.elementType()) : element.superclass();
        return elementParent == null ? vm.core().object() : Objects.requireNonNull(elementParent.arrayClassIfMade());
    }

    GuestClass definePrimitive(GuestThread thread, char kind) {
        GuestClass saved = vm.saved().primitive(kind);
        if (saved != null) {
            return saved;
        }
        GuestClass type =
                GuestClass.ofPrimitive(vm, new GuestClass.Origin(bootLoader(), javaBase, false, true, false), kind);
        register(thread, type, null);
        return type;
    }

    private void requireRoom(GuestThread thread, GuestClass type) {

        if (!vm.classes().hasRoomFor(type)) {
            vm.heap().collect(thread, CollectionKind.FULL);
            if (!vm.classes().hasRoomFor(type)) {
                throw Throwables.create(thread, "java/lang/OutOfMemoryError", "Metaspace");
            }
        }
    }

    private void register(GuestThread thread, GuestClass type, @Nullable GuestClass displayParent) {
        vm.classes().register(type, displayParent);
        if (awaitingMirrors != null) {
            awaitingMirrors.add(type);
            return;
        }
        try {
            Mirrors.create(thread, type);
        } catch (GuestException heapIsFull) {
            // Only a class with a mirror can be unloaded.
            vm.classes().release(type);
            throw heapIsFull;
        }
    }

    /** Called once, when the {@link CoreClasses} are there. */
    public void createFirstMirrors(GuestThread thread) {
        List<GuestClass> first = Objects.requireNonNull(awaitingMirrors);
        awaitingMirrors = null;
        for (GuestClass type : first) {
            Mirrors.create(thread, type);
            vm.heap().roots().keepForever(type.mirror());
        }
    }
}
