package dev.belljar.vm.image;

import dev.belljar.vm.loading.ClassLoading;
import dev.belljar.vm.loading.GuestLoader;
import dev.belljar.vm.loading.GuestModule;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.runtime.VmFault;
import dev.belljar.vm.threads.GuestThread;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The built-in loaders and their modules in an image. A package and its exports are read when it is first asked for. */
final class SavedModules {
    private static final int EVERYONE = -1;
    private static final int ALL_UNNAMED = -2;

    private final Vm vm;
    private final ImageInput image;
    private final NameIndex packages;
    private final int classPackagesPosition;
    private final ImageInput rest;
    private final List<GuestModule> modules = new ArrayList<>();

    SavedModules(Vm vm, ImageInput in) {
        this.vm = vm;
        image = in.at(0);
        packages = new NameIndex(in);
        classPackagesPosition = in.getInt();
        rest = in;
    }

    /** Returns the position at which the constructor must start. */
    static int write(Vm vm, ImageOutput out) {
        List<GuestLoader> loaders = new ArrayList<>(vm.loading().loaders().guestLoaders());
        loaders.addFirst(vm.loading().bootLoader());
        List<GuestModule> modules = new ArrayList<>();
        loaders.forEach(loader -> modules.add(loader.unnamedModule()));
        loaders.forEach(loader -> modules.addAll(loader.modulesByName().values()));
        GuestModule stranger = new GuestModule("stranger", loaders.getFirst());
        GuestModule unnamed = new GuestModule(null, loaders.getFirst());

        Map<String, Integer> records = new HashMap<>();
        for (GuestLoader loader : loaders) {
            loader.modulesByPackage().forEach((name, module) -> {
                if (records.put(name, out.position()) != null) {
                    throw new VmFault("Two built-in loaders have the package " + name);
                }
                out.putInt(modules.indexOf(module))
                        .putInts(
                                module.exports(name, stranger)
                                        ? List.of(EVERYONE)
                                        : select(modules, unnamed, other -> module.exports(name, other)));
            });
        }
        int packageIndex = NameIndex.write(out, records);
        int classPackages = out.position();
        out.putString(vm.loading().bootLoader().classes().stream()
                .map(GuestClass::packageName)
                .distinct()
                .collect(Collectors.joining(" ")));

        int start = out.position();
        out.putInt(packageIndex)
                .putInt(classPackages)
                .putReference(loaders.getFirst().unnamedModule().object());
        out.putInts(loaders.stream().map(loader -> out.encode(loader.object())).toList());
        List<GuestModule> named = modules.subList(loaders.size(), modules.size());
        out.putInt(named.size());
        for (GuestModule module : named) {
            out.putInt(loaders.indexOf(module.loader()))
                    .putString(module.name())
                    .putReference(module.object())
                    .putBoolean(module.exports("", stranger))
                    .putString(module.version())
                    .putString(module.location());
        }
        for (GuestModule module : named) {
            out.putInts(
                    select(modules, unnamed, other -> other != module && !other.isJavaBase() && module.reads(other)));
        }
        return start;
    }

    private static List<Integer> select(
            List<GuestModule> modules, GuestModule anyUnnamed, Predicate<GuestModule> test) {
        List<Integer> indexes = new ArrayList<>(test.test(anyUnnamed) ? List.of(ALL_UNNAMED) : List.of());
        IntStream.range(0, modules.size())
                .filter(i -> test.test(modules.get(i)))
                .forEach(indexes::add);
        return indexes;
    }

    /** Until this has run, every class counts as being in java.base, as those of the loaders are. */
    void restore(GuestThread thread) {
        ClassLoading loading = vm.loading();
        long bootUnnamed = rest.getReference();
        List<GuestModule> all = new ArrayList<>();
        for (int loader : rest.getInts()) {
            all.add(loading.loaders().of(thread, rest.decode(loader)).unnamedModule());
        }
        int firstNamed = all.size();
        loading.bootLoader().unnamedModule().define(bootUnnamed, true, null, null);
        for (int left = rest.getInt(); left > 0; left--) {
            GuestModule module = loading.addModule(all.get(rest.getInt()).loader(), rest.getString());
            module.define(rest.getReference(), rest.getBoolean(), rest.getStringOrNull(), rest.getStringOrNull());
            all.add(module);
        }
        for (int i = firstNamed; i < all.size(); i++) {
            for (int other : rest.getInts()) {
                all.get(i).addReads(other == ALL_UNNAMED ? null : all.get(other));
            }
        }
        modules.addAll(all);
        for (GuestClass early : vm.saved().classesMade()) {
            loading.moduleOf(loading.bootLoader(), early.packageName());
        }
    }

    @Nullable
    GuestModule find(GuestLoader loader, String packageName) {
        int record = modules.isEmpty() ? NameIndex.ABSENT : packages.find(packageName);
        if (record == NameIndex.ABSENT) {
            return null;
        }
        ImageInput in = image.at(record);
        GuestModule module = modules.get(in.getInt());
        if (module.loader() != loader) {
            return null;
        }
        for (int target : in.getInts()) {
            if (target == ALL_UNNAMED) {
                module.addExportToUnnamed(packageName);
            } else {
                module.addExport(packageName, target == EVERYONE ? null : modules.get(target));
            }
        }
        loader.modulesByPackage().put(packageName, module);
        return module;
    }

    List<String> packagesWithClasses() {
        return List.of(image.at(classPackagesPosition).getString().split(" "));
    }
}
