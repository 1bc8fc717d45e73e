package dev.belljar.vm.loading;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.classfile.ClassFile;
import dev.belljar.vm.classfile.ClassFileException;
import dev.belljar.vm.linking.AccessControl;
import dev.belljar.vm.linking.MethodLookup;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;

/** Derives a class from a class file: parses it, loads its supertypes and checks that it may extend them (JVMS 5.3.5). */
final class ClassDeriver {
    private static final String INCOMPATIBLE = "java/lang/IncompatibleClassChangeError";

    private final Vm vm;
    final AtomicLong hiddenClasses = new AtomicLong();

    ClassDeriver(Vm vm) {
        this.vm = vm;
    }

    /** The class that is returned has no shape yet and is in no namespace. */
    GuestClass derive(GuestThread thread, Definition definition, boolean trusted) {
        ClassFile file = parse(thread, definition, trusted);
        GuestLoader loader = definition.loader();
        Definition.Hidden hidden = definition.hidden();
        String name = nameOf(thread, definition, file);
        String packageName = GuestClass.packageOf(name);
        if (!loader.isTrusted() && name.startsWith("java/")) {
            throw Throwables.create(
                    thread, "java/lang/SecurityException", "Prohibited package name: " + packageName.replace('/', '.'));
        }
        List<GuestClass> interfaces = new ArrayList<>();
        GuestClass superclass;
        Map.Entry<GuestLoader, String> inProgress = Map.entry(loader, name);
        if (!thread.classesBeingDerived().add(inProgress)) {
            throw Throwables.create(thread, "java/lang/ClassCircularityError", name);
        }
        try {
            for (String interfaceName : file.interfaceNames()) {
                interfaces.add(loadSupertype(thread, loader, name, interfaceName));
            }
            String superName = file.superName();
            superclass = superName == null ? null : loadSupertype(thread, loader, name, superName);
        } finally {
            thread.classesBeingDerived().remove(inProgress);
        }
        GuestClass.Origin origin = new GuestClass.Origin(
                loader,
                vm.loading().moduleOf(loader, packageName),
                hidden != null,
                loader.isPermanent() && (hidden == null || hidden.strong()),
                loader.isTrusted() || (hidden != null && hidden.obeysVmAnnotations()));
        GuestClass type = GuestClass.ofFile(vm, name, origin, file, superclass, interfaces);
        if (!trusted) {
            checkSupertypes(thread, type);
        }
        return type;
    }

    private GuestClass loadSupertype(GuestThread thread, GuestLoader loader, String name, String supertypeName) {
        if (loader.find(supertypeName) == null
                && thread.classesBeingDerived().contains(Map.entry(loader, supertypeName))) {
            throw Throwables.create(
                    thread, "java/lang/ClassCircularityError", supertypeName.equals(name) ? name : supertypeName);
        }
        return vm.loading().load(thread, loader, supertypeName);
    }

    private ClassFile parse(GuestThread thread, Definition definition, boolean trusted) {
        try {
            return ClassFile.parse(
                    definition.bytes(), definition.name(), trusted, vm.options().previewEnabled());
        } catch (ClassFileException e) {
            throw Throwables.create(thread, e.errorClass(), e.getMessage());
        }
    }

    private String nameOf(GuestThread thread, Definition definition, ClassFile file) {
        String expected = definition.name();
        if (definition.hidden() != null) {
            String serial = Long.toHexString(hiddenClasses.incrementAndGet());
            return (expected != null ? expected : file.name()) + ".0x" + "0".repeat(16 - serial.length()) + serial;
        }
        if (expected != null && !expected.equals(file.name())) {
            throw Throwables.create(
                    thread, "java/lang/NoClassDefFoundError", expected + " (wrong name: " + file.name() + ")");
        }
        return file.name();
    }

    private static void checkSupertypes(GuestThread thread, GuestClass type) {
        GuestClass superclass = Objects.requireNonNull(type.superclass());
        if (superclass.isInterface()) {
            throw Throwables.create(
                    thread, INCOMPATIBLE, "class " + type + " has interface " + superclass + " as super class");
        }
        if (superclass.is(AccessFlags.FINAL)) {
            throw Throwables.create(
                    thread, INCOMPATIBLE, "class " + type + " cannot inherit from final class " + superclass);
        }
        checkMayExtend(thread, type, superclass, "cannot inherit from sealed class ", "superclass ");
        for (GuestClass implemented : type.interfaces()) {
            if (!implemented.isInterface()) {
                throw Throwables.create(
                        thread,
                        INCOMPATIBLE,
                        "class " + type + " can not implement " + implemented + ", because it is not an interface");
            }
            checkMayExtend(
                    thread,
                    type,
                    implemented,
                    type.isInterface() ? "cannot extend sealed interface " : "cannot implement sealed interface ",
                    "superinterface ");
        }
        checkFinalMethods(thread, type);
    }

    private static void checkMayExtend(
            GuestThread thread, GuestClass type, GuestClass supertype, String ifSealed, String role) {
        List<String> permitted = supertype.classFile().permittedSubclasses();
        if (permitted != null
                && (type.module() != supertype.module()
                        || !permitted.contains(type.name())
                        || (!type.is(AccessFlags.PUBLIC) && !type.isInSameRuntimePackage(supertype)))) {
            throw Throwables.create(thread, INCOMPATIBLE, "class " + type + " " + ifSealed + supertype);
        }
        if (!AccessControl.canAccess(type, supertype)) {
            throw Throwables.create(
                    thread,
                    "java/lang/IllegalAccessError",
                    "class " + type + " cannot access its " + role + supertype + " ("
                            + AccessControl.whereAre(type, supertype) + ")");
        }
    }

    private static void checkFinalMethods(GuestThread thread, GuestClass type) {
        for (GuestClass ancestor = type.superclass(); ancestor != null; ancestor = ancestor.superclass()) {
            for (GuestMethod inherited : ancestor.members().methods()) {
                if (inherited.is(AccessFlags.FINAL) && !inherited.isStatic()) {
                    GuestMethod own = type.members().method(inherited.name(), inherited.descriptor());
                    if (own != null && MethodLookup.overridesDirectly(own, inherited)) {
                        throw Throwables.create(
                                thread, INCOMPATIBLE, "class " + type + " overrides final method " + inherited);
                    }
                }
            }
        }
    }
}
