package dev.belljar.vm.natives.lang;

import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Replaces;

@NativesOf("java/lang/StrictMath")
final class StrictMathNatives {
    private StrictMathNatives() {}

    /** The processor's square root is exact, and far faster than the library's loop. */
    @Replaces
    static double sqrt(double x) {
        return Math.sqrt(x);
    }
}
