package dev.belljar.vm.natives.lang;

import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;

@NativesOf({"java/lang/String", "java/lang/Float", "java/lang/Double"})
final class ValueNatives {
    private ValueNatives() {}

    @Native
    static @Ref long intern(GuestThread thread, @Ref long self) {
        return thread.vm().strings().intern(thread, self);
    }

    @Native
    static int floatToRawIntBits(float value) {
        return Float.floatToRawIntBits(value);
    }

    @Native
    static float intBitsToFloat(int bits) {
        return Float.intBitsToFloat(bits);
    }

    @Native
    static long doubleToRawLongBits(double value) {
        return Double.doubleToRawLongBits(value);
    }

    @Native
    static double longBitsToDouble(long bits) {
        return Double.longBitsToDouble(bits);
    }
}
