package dev.belljar.vm.natives.lang;

import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.heap.ArrayCopy;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;

@NativesOf("java/lang/System")
final class SystemNatives {
    private SystemNatives() {}

    @Native
    static void registerNatives() {}

    @Native
    static void setIn0(GuestThread thread, @Ref long stream) {
        setStream(thread, "in", stream);
    }

    @Native
    static void setOut0(GuestThread thread, @Ref long stream) {
        setStream(thread, "out", stream);
    }

    @Native
    static void setErr0(GuestThread thread, @Ref long stream) {
        setStream(thread, "err", stream);
    }

    private static void setStream(GuestThread thread, String name, @Ref long stream) {
        Fields.setStatic(thread, thread.vm().bootClass(thread, "java/lang/System"), name, stream);
    }

    @Native
    static long currentTimeMillis() {
        return System.currentTimeMillis();
    }

    @Native
    static long nanoTime() {
        return System.nanoTime();
    }

    @Native
    static int identityHashCode(GuestThread thread, @Ref long object) {
        return object == 0 ? 0 : FastPaths.identityHash(thread.env(), object);
    }

    @Native
    static String mapLibraryName(String name) {
        return System.mapLibraryName(name);
    }

    @Native
    static void arraycopy(GuestThread thread, @Ref long from, int fromIndex, @Ref long to, int toIndex, int length) {
        ArrayCopy.copy(thread, from, fromIndex, to, toIndex, length);
    }
}
