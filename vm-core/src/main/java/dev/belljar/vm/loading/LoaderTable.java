package dev.belljar.vm.loading;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.Roots;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.metadata.InjectedFields;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The class loaders of one VM. A guest loader gets its entry when the VM first meets it. */
public final class LoaderTable {
    private static final String PLATFORM_LOADER = "jdk/internal/loader/ClassLoaders$PlatformClassLoader";
    private static final String APPLICATION_LOADER = "jdk/internal/loader/ClassLoaders$AppClassLoader";

    private final GuestLoader boot = new GuestLoader(0, true, true, "'bootstrap'");
    private @Nullable GuestField idField;
    private final Map<Integer, GuestLoader> byId = new ConcurrentHashMap<>();
    private int lastId;

    public GuestLoader boot() {
        return boot;
    }

    public GuestLoader of(GuestThread thread, @Ref long loader) {
        if (loader == 0) {
            return boot;
        }
        GuestLoader known = byId.get((int) idField(thread).get(loader));
        return known != null ? known : add(thread, loader);
    }

    private GuestField idField(GuestThread thread) {
        GuestField known = idField;
        if (known == null) {
            known = thread.vm()
                    .loading()
                    .load(thread, boot, "java/lang/ClassLoader")
                    .requireField(InjectedFields.ID);
            idField = known;
        }
        return known;
    }

    private synchronized GuestLoader add(GuestThread thread, @Ref long loader) {
        GuestField id = idField(thread);
        GuestLoader entry = byId.get((int) id.get(loader));
        if (entry != null) {
            return entry;
        }
        GuestClass type = thread.vm().classes().of(loader);
        boolean platform = type.loader().isBoot() && type.name().equals(PLATFORM_LOADER);
        boolean permanent = platform || (type.loader().isBoot() && type.name().equals(APPLICATION_LOADER));
        String nameAndId = GuestStrings.toHostOrNull(thread, Fields.get(thread, loader, "nameAndId"));
        entry = new GuestLoader(loader, platform, permanent, nameAndId != null ? nameAndId : type.javaName());
        entry.unnamedModule().define(Fields.get(thread, loader, "unnamedModule"), true, null, null);
        Roots roots = thread.vm().heap().roots();
        if (permanent) {
            roots.keepForever(loader);
        } else {
            roots.keepUntilFullCollection(loader);
        }
        byId.put(++lastId, entry);
        id.set(thread, loader, lastId);
        return entry;
    }

    /** Every loader but the boot loader. Removing one from this view forgets it. */
    public Collection<GuestLoader> guestLoaders() {
        return byId.values();
    }
}
