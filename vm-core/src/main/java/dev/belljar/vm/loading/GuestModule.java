package dev.belljar.vm.loading;

import dev.belljar.vm.natives.binding.Ref;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A module as access control sees it (JVMS 5.3.6). The guest's module system tells the VM of each edge. */
public final class GuestModule {
    private final @Nullable String name;
    private final GuestLoader loader;
    private final Set<GuestModule> reads = ConcurrentHashMap.newKeySet(0);
    private final Set<String> exportedToAll = ConcurrentHashMap.newKeySet(0);
    private final Set<String> exportedToUnnamed = ConcurrentHashMap.newKeySet(0);
    private final Map<String, Set<GuestModule>> exportedTo = new ConcurrentHashMap<>(0);
    private volatile @Ref long object;
    private volatile boolean open;
    private volatile boolean readsAllUnnamed;
    private volatile @Nullable String version;
    private volatile @Nullable String location;

    public GuestModule(@Nullable String name, GuestLoader loader) {
        this.name = name;
        this.loader = loader;
    }

    /** Binds the guest's {@code Module}, which for the boot loader's first modules comes after their classes. */
    public void define(
            @Ref long module, boolean isOpen, @Nullable String moduleVersion, @Nullable String moduleLocation) {
        object = module;
        open = isOpen;
        version = moduleVersion;
        location = moduleLocation;
    }

    /** Null for an unnamed module. */
    public @Nullable String name() {
        return name;
    }

    public GuestLoader loader() {
        return loader;
    }

    public @Ref long object() {
        return object;
    }

    public @Nullable String version() {
        return version;
    }

    public @Nullable String location() {
        return location;
    }

    /** A null stands for every unnamed module. */
    public void addReads(@Nullable GuestModule other) {
        if (other == null) {
            readsAllUnnamed = true;
        } else {
            reads.add(other);
        }
    }

    /** A null stands for every module. Package names are in internal form. */
    public synchronized void addExport(String packageName, @Nullable GuestModule target) {
        if (target == null) {
            exportedToAll.add(packageName);
            return;
        }
        Set<GuestModule> targets = exportedTo.get(packageName);
        if (targets == null) {
            targets = ConcurrentHashMap.newKeySet();
            exportedTo.put(packageName, targets);
        }
        targets.add(target);
    }

    public void addExportToUnnamed(String packageName) {
        exportedToUnnamed.add(packageName);
    }

    public boolean reads(GuestModule other) {
        return name == null
                || other == this
                || other.isJavaBase()
                || reads.contains(other)
                || (readsAllUnnamed && other.name == null);
    }

    public boolean exports(String packageName, GuestModule to) {
        if (name == null || open || to == this || exportedToAll.contains(packageName)) {
            return true;
        }
        Set<GuestModule> targets = exportedTo.get(packageName);
        return (targets != null && targets.contains(to))
                || (to.name == null && exportedToUnnamed.contains(packageName));
    }

    public boolean isJavaBase() {
        return loader.isBoot() && "java.base".equals(name);
    }

    /** Drops the edges to modules whose loaders are gone. */
    public void forget(Set<GuestModule> unloaded) {
        reads.removeAll(unloaded);
        for (Set<GuestModule> targets : exportedTo.values()) {
            targets.removeAll(unloaded);
        }
    }

    @Override
    public String toString() {
        return name == null ? "unnamed module" : "module " + name;
    }
}
