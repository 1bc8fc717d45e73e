package dev.belljar.vm.natives.misc;

import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** The library's performance counters work, but no other process can read them. */
@NativesOf("jdk/internal/perf/Perf")
final class PerfNatives {
    private PerfNatives() {}

    @Native
    static void registerNatives() {}

    @Native
    static @Ref long createLong(
            GuestThread thread, @Ref long self, String name, int variability, int units, long value) {
        long bytes = GuestArrays.newPrimitives(thread, 'B', Long.BYTES);
        Memory.putLong(GuestArrays.dataAddress(bytes), value);
        return wrap(thread, bytes);
    }

    @Native
    static @Ref long createByteArray(
            GuestThread thread,
            @Ref long self,
            String name,
            int variability,
            int units,
            @Ref long value,
            int maxLength) {
        GuestArrays.checkRange(thread, value, 0, 0);
        return wrap(
                thread,
                GuestArrays.newBytes(thread, Arrays.copyOf(GuestArrays.toHostBytes(value), Math.max(0, maxLength))));
    }

    private static @Ref long wrap(GuestThread thread, @Ref long bytes) {
        return Calls.invokeStatic(thread, "java/nio/ByteBuffer", "wrap", "([B)Ljava/nio/ByteBuffer;", bytes);
    }

    @Native
    static long highResCounter(GuestThread thread, @Ref long self) {
        return thread.vm().uptimeNanos();
    }

    @Native
    static long highResFrequency(@Ref long self) {
        return TimeUnit.SECONDS.toNanos(1);
    }
}
