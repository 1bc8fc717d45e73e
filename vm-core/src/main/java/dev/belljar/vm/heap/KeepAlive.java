package dev.belljar.vm.heap;

import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.loading.GuestLoader;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.InjectedFields;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;

/**
 * Ties an object's life to a class or a loader. The ties are guest arrays chained from a hidden field, so the collector
 * needs to know nothing of them. Any thread may add one, and doing so may collect.
 */
public final class KeepAlive {
    /** The first element links to the next chunk. */
    private static final int CHUNK_LENGTH = 15;

    private KeepAlive() {}

    public static void with(GuestThread thread, GuestClass owner, @Ref long object) {
        tie(thread, owner.isPermanent() ? 0 : owner.mirror(), object);
    }

    public static void with(GuestThread thread, GuestLoader owner, @Ref long object) {
        tie(thread, owner.isPermanent() ? 0 : owner.object(), object);
    }

    private static void tie(GuestThread thread, @Ref long owner, @Ref long object) {
        if (object == 0) {
            return;
        }
        if (owner == 0) {
            thread.vm().heap().roots().keepForever(object);
            return;
        }
        thread.keep(object);
        long headAddress = owner
                + thread.vm()
                        .classes()
                        .of(owner)
                        .requireField(InjectedFields.KEPT)
                        .offset();
        while (true) {
            long head = Memory.UNSAFE.getLongVolatile(null, headAddress);
            for (int i = 1; head != 0 && i < CHUNK_LENGTH; i++) {
                long slot = GuestArrays.referenceAddress(head, i);
                if (Memory.getLong(slot) == 0 && compareAndSet(thread, head, slot, 0, object)) {
                    return;
                }
            }
            long chunk = GuestArrays.newArray(thread, thread.vm().core().object(), CHUNK_LENGTH);
            GuestArrays.setReference(thread, chunk, 0, head);
            compareAndSet(thread, owner, headAddress, head, chunk);
        }
    }

    private static boolean compareAndSet(GuestThread thread, @Ref long holder, long slot, long expected, long value) {
        boolean swapped = Memory.UNSAFE.compareAndSetLong(null, slot, expected, value);
        FastPaths.writeBarrier(thread.env(), holder, slot);
        return swapped;
    }
}
