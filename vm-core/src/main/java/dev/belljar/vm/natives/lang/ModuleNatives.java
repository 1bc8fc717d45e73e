package dev.belljar.vm.natives.lang;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.KeepAlive;
import dev.belljar.vm.loading.ClassLoading;
import dev.belljar.vm.loading.GuestLoader;
import dev.belljar.vm.loading.GuestModule;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@NativesOf({"java/lang/Module", "jdk/internal/loader/BootLoader"})
final class ModuleNatives {
    private static final String ILLEGAL_STATE = "java/lang/IllegalStateException";

    private ModuleNatives() {}

    @Native
    static void defineModule0(
            GuestThread thread,
            @Ref long object,
            boolean open,
            @Nullable String version,
            @Nullable String location,
            @Ref long packageNames) {
        Vm vm = thread.vm();
        GuestLoader loader = loaderOf(thread, object);
        String name = GuestStrings.toHost(thread, Fields.get(thread, object, "name"));
        List<String> packages = new ArrayList<>();
        for (int i = 0; packageNames != 0 && i < GuestArrays.length(packageNames); i++) {
            packages.add(internal(GuestStrings.toHost(thread, GuestArrays.getReference(packageNames, i))));
        }
        checkIsNew(thread, loader, name, packages);
        KeepAlive.with(thread, loader, object);
        GuestModule module = vm.loading().addModule(loader, name);
        for (String packageName : packages) {
            loader.modulesByPackage().put(packageName, module);
        }
        module.define(object, open, version, location);
        if (module.isJavaBase()) {
            tellEarlierMirrors(thread, object);
        }
    }

    private static void checkIsNew(GuestThread thread, GuestLoader loader, String name, List<String> packages) {
        if (loader.modulesByName().containsKey(name)) {
            throw Throwables.create(thread, ILLEGAL_STATE, "Module " + name + " is already defined");
        }
        for (String packageName : packages) {
            if (!loader.isTrusted() && (packageName.equals("java") || packageName.startsWith("java/"))) {
                throw Throwables.create(
                        thread,
                        "java/lang/IllegalArgumentException",
                        "Class loader (instance of): " + thread.vm().classes().of(loader.object())
                                + " tried to define prohibited package name: " + packageName.replace('/', '.'));
            }
            GuestModule other = thread.vm().loading().moduleOf(loader, packageName);
            if (other.name() != null && other.object() != 0) {
                throw Throwables.create(
                        thread,
                        ILLEGAL_STATE,
                        "Package " + packageName + " for module " + name + " is already in another module, "
                                + other.name() + ", defined to the class loader");
            }
        }
    }

    /** The world is stopped so that no other thread is halfway through a mirror. */
    private static void tellEarlierMirrors(GuestThread thread, @Ref long javaBase) {
        Vm vm = thread.vm();
        GuestField field = vm.core().mirrorClass().requireField("module");
        vm.safepoints().stopTheWorld(thread);
        try {
            for (GuestClass type : vm.classes().all()) {
                if (type.mirror() != 0 && type.module().isJavaBase()) {
                    field.set(thread, type.mirror(), javaBase);
                }
            }
        } finally {
            vm.safepoints().resume();
        }
    }

    @Native
    static void addReads0(GuestThread thread, @Ref long from, @Ref long to) {
        moduleOf(thread, from).addReads(to == 0 ? null : moduleOf(thread, to));
    }

    @Native
    static void addExports0(GuestThread thread, @Ref long from, String packageName, @Ref long to) {
        moduleOf(thread, from).addExport(internal(packageName), moduleOf(thread, to));
    }

    @Native
    static void addExportsToAll0(GuestThread thread, @Ref long from, String packageName) {
        moduleOf(thread, from).addExport(internal(packageName), null);
    }

    @Native
    static void addExportsToAllUnnamed0(GuestThread thread, @Ref long from, String packageName) {
        moduleOf(thread, from).addExportToUnnamed(internal(packageName));
    }

    @Native
    static void setBootLoaderUnnamedModule0(GuestThread thread, @Ref long module) {
        thread.vm().heap().roots().keepForever(module);
        thread.vm().loading().bootLoader().unnamedModule().define(module, true, null, null);
    }

    @Native
    static @Ref long getSystemPackageNames(GuestThread thread) {
        return GuestStrings.toGuestArray(thread, bootPackages(thread).toArray(new String[0]));
    }

    @Native
    static @Nullable String getSystemPackageLocation(GuestThread thread, String packageName) {
        ClassLoading loading = thread.vm().loading();
        return bootPackages(thread).contains(packageName)
                ? loading.moduleOf(loading.bootLoader(), packageName).location()
                : null;
    }

    /** The packages from which the boot loader has loaded a class. */
    private static Set<String> bootPackages(GuestThread thread) {
        Set<String> names = new HashSet<>(thread.vm().saved().packagesWithClasses());
        for (GuestClass type : thread.vm().loading().bootLoader().classes()) {
            if (type.module().location() != null) {
                names.add(type.packageName());
            }
        }
        return names;
    }

    private static GuestLoader loaderOf(GuestThread thread, @Ref long module) {
        return thread.vm().loading().loaders().of(thread, Fields.getReference(thread, module, "loader"));
    }

    private static GuestModule moduleOf(GuestThread thread, @Ref long module) {
        GuestLoader loader = loaderOf(thread, module);
        String name = GuestStrings.toHostOrNull(thread, Fields.get(thread, module, "name"));
        GuestModule found =
                name == null ? loader.unnamedModule() : loader.modulesByName().get(name);
        if (found == null) {
            throw Throwables.create(thread, "java/lang/IllegalArgumentException", "Module " + name + " is not defined");
        }
        return found;
    }

    private static String internal(String packageName) {
        return packageName.replace('.', '/');
    }
}
