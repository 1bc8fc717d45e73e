package dev.belljar.vm.heap;

import dev.belljar.gc.Liveness;
import dev.belljar.gc.Mutators;
import dev.belljar.gc.RootVisitor;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** What the VM itself keeps alive, and the collector's view of everything that refers into the heap. */
public final class Roots implements Mutators {
    private final Vm vm;
    private final ReferenceList permanent = new ReferenceList();
    private final ReferenceList awaitingFirstCollection = new ReferenceList();
    private final List<RootSource> sources = new CopyOnWriteArrayList<>();
    private int permanentAlreadyOld;

    Roots(Vm vm) {
        this.vm = vm;
    }

    public void register(RootSource source) {
        sources.add(source);
    }

    public synchronized void keepForever(@Ref long object) {
        permanent.add(object);
    }

    /** Lets a weak table ignore young collections: the object survives the next one, and is old from then on. */
    public synchronized void keepUntilFullCollection(@Ref long object) {
        awaitingFirstCollection.add(object);
    }

    @Override
    public void visitRoots(RootVisitor visitor, boolean full) {
        permanent.visit(visitor, full ? 0 : permanentAlreadyOld);
        if (!full) {
            awaitingFirstCollection.visit(visitor, 0);
        }
        for (GuestThread thread : vm.threads().all()) {
            thread.visitRoots(visitor, full);
        }
        for (RootSource source : sources) {
            source.visitRoots(visitor, full);
        }
    }

    @Override
    public void sweepWeakTables(Liveness liveness, boolean full) {
        permanentAlreadyOld = permanent.size();
        awaitingFirstCollection.truncate(0);
        for (RootSource source : sources) {
            source.sweep(liveness, full);
        }
    }

    @Override
    public void referencesDiscovered(long head, long tail) {
        vm.pendingReferences().add(head, tail);
    }

    @Override
    public long softReferenceClockMillis() {
        return vm.pendingReferences().softClockMillis();
    }
}
