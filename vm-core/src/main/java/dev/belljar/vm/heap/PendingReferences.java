package dev.belljar.vm.heap;

import dev.belljar.gc.RootVisitor;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import org.jspecify.annotations.Nullable;

/** The references that the collector has cleared and the guest's Reference Handler has yet to enqueue. */
public final class PendingReferences implements RootSource {
    private final Vm vm;
    private volatile @Ref long head;
    private volatile @Nullable GuestThread handler;
    private int referentOffset;
    private int discoveredOffset;
    private long softClockAddress;

    public PendingReferences(Vm vm) {
        this.vm = vm;
    }

    /** Must run before the first reference object is made. */
    public void describeReferenceClasses(GuestClass softReference) {
        referentOffset = softReference.requireField("referent").offset();
        discoveredOffset = softReference.requireField("discovered").offset();
        softClockAddress = softReference.requireField("clock").staticAddress();
        vm.heap()
                .collector()
                .setReferenceLayout(
                        referentOffset,
                        softReference.requireField("next").offset(),
                        discoveredOffset,
                        softReference.requireField("timestamp").offset());
        advanceSoftClock();
    }

    public int referentOffset() {
        return referentOffset;
    }

    void add(@Ref long first, @Ref long last) {
        if (first == 0) {
            return;
        }
        Memory.putLong(last + discoveredOffset, head);
        head = first;
        GuestThread waiting = handler;
        if (waiting != null) {
            waiting.wake();
        }
    }

    long softClockMillis() {
        return softClockAddress == 0 ? 0 : Memory.getLong(softClockAddress);
    }

    void advanceSoftClock() {
        if (softClockAddress != 0) {
            Memory.putLong(softClockAddress, System.nanoTime() / 1_000_000);
        }
    }

    public boolean isEmpty() {
        return head == 0;
    }

    /** No collection can intervene, as the caller is a running thread. */
    public @Ref long takeAll() {
        long taken = head;
        head = 0;
        return taken;
    }

    public void awaitSome(GuestThread thread) {
        handler = thread;
        while (head == 0) {
            thread.block(0);
        }
    }

    @Override
    public void visitRoots(RootVisitor visitor, boolean full) {
        visitor.visit(head);
    }
}
