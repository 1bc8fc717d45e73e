package dev.belljar.vm.natives.jni;

import dev.belljar.gc.Liveness;
import dev.belljar.vm.loading.ClassUnloading;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.metadata.GuestMethod;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives methods and fields their {@code jmethodID} and {@code jfieldID}. An id is never reused, even once its class has unloaded. */
final class MemberIds {
    private final int stamp;
    private final Map<Object, Integer> indexes = new HashMap<>();
    private volatile @Nullable Object[] members = new Object[64];
    private int size;

    /** The stamp tells these ids from those of an earlier VM, which a library may have kept. */
    MemberIds(int stamp) {
        this.stamp = stamp;
    }

    synchronized long idOf(Object member) {
        Integer index = indexes.get(member);
        if (index == null) {
            index = ++size;
            @Nullable Object[] table = index < members.length ? members : Arrays.copyOf(members, 2 * index);
            table[index] = member;
            members = table;
            indexes.put(member, index);
        }
        return (long) stamp << Integer.SIZE | index;
    }

    GuestMethod method(long id) {
        if (find(id) instanceof GuestMethod method) {
            return method;
        }
        throw new Misuse("the method ID is invalid, or its class has been unloaded");
    }

    GuestField field(long id) {
        if (find(id) instanceof GuestField field) {
            return field;
        }
        throw new Misuse("the field ID is invalid, or its class has been unloaded");
    }

    private @Nullable Object find(long id) {
        @Nullable Object[] table = members;
        int index = (int) id;
        return (int) (id >> Integer.SIZE) == stamp && index >= 0 && index < table.length ? table[index] : null;
    }

    synchronized void forgetUnloaded(Liveness liveness) {
        @Nullable Object[] table = members;
        for (Iterator<Map.Entry<Object, Integer>> entries = indexes.entrySet().iterator(); entries.hasNext(); ) {
            Map.Entry<Object, Integer> entry = entries.next();
            GuestClass owner = entry.getKey() instanceof GuestMethod method
                    ? method.owner()
                    : ((GuestField) entry.getKey()).owner();
            if (ClassUnloading.dies(owner, liveness)) {
                table[entry.getValue()] = null;
                entries.remove();
            }
        }
    }
}
