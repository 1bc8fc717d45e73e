package dev.belljar.vm.natives.lang;

import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;

@NativesOf({"java/lang/ref/Reference", "java/lang/ref/PhantomReference", "java/lang/ref/Finalizer"})
final class ReferenceNatives {
    private ReferenceNatives() {}

    @Native
    static @Ref long getAndClearReferencePendingList(GuestThread thread) {
        return thread.vm().pendingReferences().takeAll();
    }

    @Native
    static boolean hasReferencePendingList(GuestThread thread) {
        return !thread.vm().pendingReferences().isEmpty();
    }

    @Native
    static void waitForReferencePendingList(GuestThread thread) {
        thread.vm().pendingReferences().awaitSome(thread);
    }

    @Native
    static boolean refersTo0(GuestThread thread, @Ref long self, @Ref long object) {
        return Memory.getLong(self + thread.vm().pendingReferences().referentOffset()) == object;
    }

    @Native
    static void clear0(GuestThread thread, @Ref long self) {
        Memory.putLong(self + thread.vm().pendingReferences().referentOffset(), 0);
    }

    @Native
    static boolean isFinalizationEnabled() {
        return true;
    }

    @Native
    static void reportComplete() {}
}
