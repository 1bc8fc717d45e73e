package dev.belljar.jit.build;

import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import java.util.LinkedHashSet;
import java.util.Set;

/** The guest objects that one compilation relies on. The compiling thread keeps each alive from the moment it reads it. */
public final class Dependencies {
    private final GuestThread thread;
    private final Set<Long> objects = new LinkedHashSet<>();

    public Dependencies(GuestThread thread) {
        this.thread = thread;
    }

    void add(long object) {
        if (objects.add(object)) {
            thread.keep(object);
        }
    }

    GuestClass add(GuestClass type) {
        if (!type.isPermanent()) {
            add(type.mirror());
        }
        return type;
    }

    /** Lets a collection happen. Nothing that has been read and not added may be used afterwards. */
    void poll() {
        thread.poll();
    }

    Vm vm() {
        return thread.vm();
    }

    public long[] objects() {
        return objects.stream().mapToLong(Long::longValue).toArray();
    }
}
