package dev.belljar.vm.loading;

import dev.belljar.vm.metadata.GuestClass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps loaders that exchange values of a named type agreed on what the name means (JVMS 5.3.4). */
public final class LoaderConstraints {
    private static final class Group {
        final Set<GuestLoader> loaders = new HashSet<>();

        @Nullable
        GuestClass agreed;
    }

    private final Map<String, List<Group>> groupsByName = new HashMap<>();

    /** Constrains each class named in a field or method descriptor. Returns the first name on which the loaders differ. */
    public @Nullable String impose(String descriptor, GuestLoader one, GuestLoader other) {
        if (one == other) {
            return null;
        }
        for (int at = descriptor.indexOf('L'); at >= 0; ) {
            int end = descriptor.indexOf(';', at);
            // Only the JDK's own loaders can define these, and each such package belongs to one of them.
            if (!descriptor.startsWith("java/", at + 1) && !join(descriptor.substring(at + 1, end), one, other)) {
                return descriptor.substring(at + 1, end);
            }
            at = descriptor.indexOf('L', end);
        }
        return null;
    }

    private synchronized boolean join(String name, GuestLoader one, GuestLoader other) {
        GuestClass first = meaning(name, one);
        GuestClass second = meaning(name, other);
        if (first != null && second != null && first != second) {
            return false;
        }
        // A loader keeps alive what it has loaded. A class that is only agreed on may unload, and the constraint must
        // not.
        if (one.find(name) != null && other.find(name) != null) {
            return true;
        }
        List<Group> groups = groupsByName.get(name);
        if (groups == null) {
            groups = new ArrayList<>(1);
            groupsByName.put(name, groups);
        }
        Group joined = groupOf(name, one);
        Group absorbed = groupOf(name, other);
        if (joined == null) {
            joined = absorbed != null ? absorbed : new Group();
            if (absorbed == null) {
                groups.add(joined);
            }
        } else if (absorbed != null && absorbed != joined) {
            joined.loaders.addAll(absorbed.loaders);
            groups.remove(absorbed);
        }
        joined.loaders.add(one);
        joined.loaders.add(other);
        joined.agreed = first != null ? first : second;
        return true;
    }

    private @Nullable GuestClass meaning(String name, GuestLoader loader) {
        GuestClass loaded = loader.find(name);
        Group group = loaded == null ? groupOf(name, loader) : null;
        return group != null ? group.agreed : loaded;
    }

    private @Nullable Group groupOf(String name, GuestLoader loader) {
        List<Group> groups = groupsByName.get(name);
        for (int i = 0; groups != null && i < groups.size(); i++) {
            if (groups.get(i).loaders.contains(loader)) {
                return groups.get(i);
            }
        }
        return null;
    }

    /** Enters the class in the loader's namespace. Returns the class that has the name there, or null on a violation. */
    synchronized @Nullable GuestClass record(GuestLoader loader, GuestClass type) {
        Group group = loader.find(type.name()) == null ? groupOf(type.name(), loader) : null;
        if (group != null) {
            if (group.agreed != null && group.agreed != type) {
                return null;
            }
            group.agreed = type;
        }
        return loader.record(type);
    }

    public synchronized void forget(Set<GuestLoader> unloaded) {
        for (Iterator<List<Group>> names = groupsByName.values().iterator(); names.hasNext(); ) {
            List<Group> groups = names.next();
            for (Iterator<Group> each = groups.iterator(); each.hasNext(); ) {
                Group group = each.next();
                group.loaders.removeAll(unloaded);
                if (group.agreed != null && unloaded.contains(group.agreed.loader())) {
                    group.agreed = null;
                }
                // The last loader's classes may still hold instances of the agreed class.
                if (group.loaders.size() < (group.agreed == null ? 2 : 1)) {
                    each.remove();
                }
            }
            if (groups.isEmpty()) {
                names.remove();
            }
        }
    }
}
