package dev.belljar.vm.loading;

import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.SavedMetadata;
import dev.belljar.vm.natives.binding.Ref;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A class loader's namespace: the classes that it has defined or been asked for, and the modules of its packages. */
public final class GuestLoader {
    private final @Ref long object;
    private final boolean trusted;
    private final boolean permanent;
    private final String description;
    private final Map<String, GuestClass> classes = new ConcurrentHashMap<>();
    private final Map<String, GuestModule> modulesByPackage = new ConcurrentHashMap<>();
    private final Map<String, GuestModule> modulesByName = new ConcurrentHashMap<>();
    private final GuestModule unnamedModule;
    private SavedMetadata saved = SavedMetadata.NONE;

    GuestLoader(@Ref long object, boolean trusted, boolean permanent, String description) {
        this.object = object;
        this.trusted = trusted;
        this.permanent = permanent;
        this.description = description;
        this.unnamedModule = new GuestModule(null, this);
    }

    /** The guest's {@code ClassLoader}, or null for the boot loader. */
    public @Ref long object() {
        return object;
    }

    public boolean isBoot() {
        return object == 0;
    }

    /** Whether this is the boot or the platform loader. */
    public boolean isTrusted() {
        return trusted;
    }

    public boolean isPermanent() {
        return permanent;
    }

    /** The class that is recorded under this internal name, whichever loader defined it. */
    public @Nullable GuestClass find(String name) {
        GuestClass known = classes.get(name);
        if (known != null) {
            return known;
        }
        GuestClass found = saved.findClass(name);
        return found == null ? null : record(found);
    }

    public void useSaved(SavedMetadata metadata) {
        saved = metadata;
    }

    /** Returns the class that now has the name, which is an earlier one if there is one. */
    GuestClass record(GuestClass type) {
        GuestClass earlier = classes.putIfAbsent(type.name(), type);
        return earlier != null ? earlier : type;
    }

    public Collection<GuestClass> classes() {
        return classes.values();
    }

    public GuestModule unnamedModule() {
        return unnamedModule;
    }

    /** The named modules of this loader, by the internal names of their packages. */
    public Map<String, GuestModule> modulesByPackage() {
        return modulesByPackage;
    }

    public Map<String, GuestModule> modulesByName() {
        return modulesByName;
    }

    /** As HotSpot's messages name a loader. */
    @Override
    public String toString() {
        return description;
    }
}
