package dev.belljar.vm.natives.lang;

import dev.belljar.gc.CollectionKind;
import dev.belljar.gc.Heap;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestStop;
import dev.belljar.vm.threads.GuestThread;

@NativesOf({"java/lang/Runtime", "java/lang/Shutdown"})
final class RuntimeNatives {
    private RuntimeNatives() {}

    @Native
    static int availableProcessors(@Ref long self) {
        return Runtime.getRuntime().availableProcessors();
    }

    @Native
    static long freeMemory(GuestThread thread, @Ref long self) {
        Heap heap = thread.vm().heap().collector();
        return Math.max(0, heap.committedBytes() - heap.usedBytes());
    }

    @Native
    static long totalMemory(GuestThread thread, @Ref long self) {
        return thread.vm().heap().collector().committedBytes();
    }

    @Native
    static long maxMemory(GuestThread thread, @Ref long self) {
        return thread.vm().heap().collector().maxBytes();
    }

    @Native
    static void gc(GuestThread thread, @Ref long self) {
        thread.vm().heap().collect(thread, CollectionKind.FULL);
    }

    @Native
    static void beforeHalt() {}

    @Native
    static void halt0(GuestThread thread, int status) {
        thread.vm().observer().programEnds(thread);
        thread.vm().halt(status);
        throw new GuestStop();
    }
}
