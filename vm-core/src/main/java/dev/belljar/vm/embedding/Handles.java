package dev.belljar.vm.embedding;

import dev.belljar.gc.RootVisitor;
import dev.belljar.vm.heap.RootSource;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The guest objects that the host holds. Each lives until its handle is released, or the host's collector finds it unused. */
public final class Handles implements RootSource {
    /** The host's hold on one guest object. */
    public static final class Handle {
        private final Handles table;
        private final Entry entry;
        private final String className;

        @SuppressWarnings("NullAway") // The entry only stores this.
        private Handle(Handles table, @Ref long object, String className) {
            this.table = table;
            this.className = className;
            this.entry = new Entry(this, object, table.unused);
        }

        public String className() {
            return className;
        }

        public void release() {
            table.entries.remove(entry);
        }
    }

    private static final class Entry extends WeakReference<Handle> {
        final @Ref long object;

        Entry(Handle handle, @Ref long object, ReferenceQueue<Handle> queue) {
            super(handle, queue);
            this.object = object;
        }
    }

    private final Set<Entry> entries = ConcurrentHashMap.newKeySet();
    private final ReferenceQueue<Handle> unused = new ReferenceQueue<>();

    Handle hold(GuestThread thread, @Ref long object) {
        dropUnused();
        Handle handle =
                new Handle(this, object, thread.vm().classes().of(object).javaName());
        entries.add(handle.entry);
        return handle;
    }

    /** The object, rooted in the thread's locals. */
    @Ref
    long objectOf(GuestThread thread, Handle handle) {
        if (!entries.contains(handle.entry)) {
            throw new BadCallException("This " + handle.className
                    + (handle.table == this ? " has been closed" : " belongs to another VM"));
        }
        return thread.keep(handle.entry.object);
    }

    private void dropUnused() {
        while (unused.poll() instanceof Entry entry) {
            entries.remove(entry);
        }
    }

    @Override
    public void visitRoots(RootVisitor visitor, boolean full) {
        dropUnused();
        for (Entry entry : entries) {
            visitor.visit(entry.object);
        }
    }
}
