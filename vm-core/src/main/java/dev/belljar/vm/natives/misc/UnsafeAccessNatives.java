package dev.belljar.vm.natives.misc;

import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import jdk.internal.misc.Unsafe;

/** The loads and stores of {@code Unsafe}. An address is the base plus the offset, and a null base is 0. */
@NativesOf("jdk/internal/misc/Unsafe")
final class UnsafeAccessNatives {
    private static final Unsafe U = Memory.UNSAFE;

    private UnsafeAccessNatives() {}

    @Native
    static void fullFence() {
        U.fullFence();
    }

    @Native({"getBoolean", "getBooleanVolatile"})
    static boolean getBoolean(@Ref long self, @Ref long base, long offset) {
        return U.getBooleanVolatile(null, base + offset);
    }

    @Native
    static void putBoolean(@Ref long self, @Ref long base, long offset, boolean value) {
        U.putBoolean(null, base + offset, value);
    }

    @Native
    static void putBooleanVolatile(@Ref long self, @Ref long base, long offset, boolean value) {
        U.putBooleanVolatile(null, base + offset, value);
    }

    @Native({"getByte", "getByteVolatile"})
    static byte getByte(@Ref long self, @Ref long base, long offset) {
        return U.getByteVolatile(null, base + offset);
    }

    @Native
    static void putByte(@Ref long self, @Ref long base, long offset, byte value) {
        U.putByte(null, base + offset, value);
    }

    @Native
    static void putByteVolatile(@Ref long self, @Ref long base, long offset, byte value) {
        U.putByteVolatile(null, base + offset, value);
    }

    @Native({"getShort", "getShortVolatile"})
    static short getShort(@Ref long self, @Ref long base, long offset) {
        return U.getShortVolatile(null, base + offset);
    }

    @Native
    static void putShort(@Ref long self, @Ref long base, long offset, short value) {
        U.putShort(null, base + offset, value);
    }

    @Native
    static void putShortVolatile(@Ref long self, @Ref long base, long offset, short value) {
        U.putShortVolatile(null, base + offset, value);
    }

    @Native({"getChar", "getCharVolatile"})
    static char getChar(@Ref long self, @Ref long base, long offset) {
        return U.getCharVolatile(null, base + offset);
    }

    @Native
    static void putChar(@Ref long self, @Ref long base, long offset, char value) {
        U.putChar(null, base + offset, value);
    }

    @Native
    static void putCharVolatile(@Ref long self, @Ref long base, long offset, char value) {
        U.putCharVolatile(null, base + offset, value);
    }

    @Native({"getInt", "getIntVolatile"})
    static int getInt(@Ref long self, @Ref long base, long offset) {
        return U.getIntVolatile(null, base + offset);
    }

    @Native
    static void putInt(@Ref long self, @Ref long base, long offset, int value) {
        U.putInt(null, base + offset, value);
    }

    @Native
    static void putIntVolatile(@Ref long self, @Ref long base, long offset, int value) {
        U.putIntVolatile(null, base + offset, value);
    }

    @Native({"getLong", "getLongVolatile"})
    static long getLong(@Ref long self, @Ref long base, long offset) {
        return U.getLongVolatile(null, base + offset);
    }

    @Native
    static void putLong(@Ref long self, @Ref long base, long offset, long value) {
        U.putLong(null, base + offset, value);
    }

    @Native
    static void putLongVolatile(@Ref long self, @Ref long base, long offset, long value) {
        U.putLongVolatile(null, base + offset, value);
    }

    @Native({"getFloat", "getFloatVolatile"})
    static float getFloat(@Ref long self, @Ref long base, long offset) {
        return U.getFloatVolatile(null, base + offset);
    }

    @Native
    static void putFloat(@Ref long self, @Ref long base, long offset, float value) {
        U.putFloat(null, base + offset, value);
    }

    @Native
    static void putFloatVolatile(@Ref long self, @Ref long base, long offset, float value) {
        U.putFloatVolatile(null, base + offset, value);
    }

    @Native({"getDouble", "getDoubleVolatile"})
    static double getDouble(@Ref long self, @Ref long base, long offset) {
        return U.getDoubleVolatile(null, base + offset);
    }

    @Native
    static void putDouble(@Ref long self, @Ref long base, long offset, double value) {
        U.putDouble(null, base + offset, value);
    }

    @Native
    static void putDoubleVolatile(@Ref long self, @Ref long base, long offset, double value) {
        U.putDoubleVolatile(null, base + offset, value);
    }

    @Native
    static boolean compareAndSetInt(@Ref long self, @Ref long base, long offset, int expected, int value) {
        return U.compareAndSetInt(null, base + offset, expected, value);
    }

    @Native
    static int compareAndExchangeInt(@Ref long self, @Ref long base, long offset, int expected, int value) {
        return U.compareAndExchangeInt(null, base + offset, expected, value);
    }

    @Native
    static boolean compareAndSetLong(@Ref long self, @Ref long base, long offset, long expected, long value) {
        return U.compareAndSetLong(null, base + offset, expected, value);
    }

    @Native
    static long compareAndExchangeLong(@Ref long self, @Ref long base, long offset, long expected, long value) {
        return U.compareAndExchangeLong(null, base + offset, expected, value);
    }

    @Native({"getReference", "getReferenceVolatile"})
    static @Ref long getReference(@Ref long self, @Ref long base, long offset) {
        return U.getLongVolatile(null, base + offset);
    }

    @Native
    static void putReference(GuestThread thread, @Ref long self, @Ref long base, long offset, @Ref long value) {
        FastPaths.storeReference(thread.env(), base, base + offset, value);
    }

    @Native
    static void putReferenceVolatile(GuestThread thread, @Ref long self, @Ref long base, long offset, @Ref long value) {
        U.putLongVolatile(null, base + offset, value);
        FastPaths.writeBarrier(thread.env(), base, base + offset);
    }

    @Native
    static boolean compareAndSetReference(
            GuestThread thread, @Ref long self, @Ref long base, long offset, @Ref long expected, @Ref long value) {
        return compareAndExchangeReference(thread, self, base, offset, expected, value) == expected;
    }

    @Native
    static @Ref long compareAndExchangeReference(
            GuestThread thread, @Ref long self, @Ref long base, long offset, @Ref long expected, @Ref long value) {
        long found = U.compareAndExchangeLong(null, base + offset, expected, value);
        FastPaths.writeBarrier(thread.env(), base, base + offset);
        return found;
    }
}
