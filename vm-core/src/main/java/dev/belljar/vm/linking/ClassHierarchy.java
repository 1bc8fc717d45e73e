package dev.belljar.vm.linking;

import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.metadata.MethodTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells the compiler which methods no loaded class overrides. Compiled code that relies on an answer tests the method's
 * overridden flag, which is set before an overriding class can be used.
 */
public final class ClassHierarchy {
    private final MethodTable methods;
    private final Map<GuestClass, List<GuestClass>> subclasses = new HashMap<>();
    private final Map<GuestClass, Set<GuestMethod>> watched = new HashMap<>();

    public ClassHierarchy(MethodTable methods) {
        this.methods = methods;
    }

    public synchronized void add(GuestClass type) {
        GuestClass parent = type.superclass();
        if (parent == null || type.isInterface()) {
            return;
        }
        List<GuestClass> siblings = subclasses.get(parent);
        if (siblings == null) {
            siblings = new ArrayList<>();
            subclasses.put(parent, siblings);
            if (parent.isSaved()) {
                // A saved class is entered only once a new one has to be found through it.
                add(parent);
            }
        }
        siblings.add(type);
        for (GuestClass ancestor = parent; ancestor != null; ancestor = ancestor.superclass()) {
            for (GuestMethod method : watched.getOrDefault(ancestor, Set.of())) {
                if (redeclares(type, method)) {
                    markOverridden(method);
                }
            }
        }
    }

    /** Whether no class overrides this method of a class so far. From now on its flag says when one does. */
    public synchronized boolean watchIfNotOverridden(GuestMethod method) {
        if (watched.computeIfAbsent(method.owner(), _ -> new HashSet<>()).add(method)
                && (method.owner().vm().saved().isOverridden(method) || anySubclassRedeclares(method))) {
            markOverridden(method);
        }
        return Memory.getByte(overriddenFlag(method)) == 0;
    }

    /** The address of a byte that is 0 until the method is overridden. */
    public long overriddenFlag(GuestMethod method) {
        return methods.recordOf(method) + MethodTable.OVERRIDDEN;
    }

    private void markOverridden(GuestMethod method) {
        Memory.UNSAFE.putByteVolatile(null, overriddenFlag(method), (byte) 1);
    }

    private boolean anySubclassRedeclares(GuestMethod method) {
        ArrayDeque<GuestClass> pending = new ArrayDeque<>(subclasses.getOrDefault(method.owner(), List.of()));
        while (!pending.isEmpty()) {
            GuestClass type = pending.pop();
            if (redeclares(type, method)) {
                return true;
            }
            pending.addAll(subclasses.getOrDefault(type, List.of()));
        }
        return false;
    }

    private static boolean redeclares(GuestClass type, GuestMethod method) {
        return type.members().method(method.name(), method.descriptor()) != null;
    }

    public synchronized void forget(Set<GuestClass> unloaded) {
        for (GuestClass type : unloaded) {
            subclasses.remove(type);
            watched.remove(type);
        }
        for (List<GuestClass> siblings : subclasses.values()) {
            siblings.removeAll(unloaded);
        }
    }
}
