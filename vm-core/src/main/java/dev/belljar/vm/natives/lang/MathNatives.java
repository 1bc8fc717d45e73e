package dev.belljar.vm.natives.lang;

import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Replaces;

/** The functions that HotSpot does not run as written. The host's versions give its results bit for bit. */
@NativesOf("java/lang/Math")
final class MathNatives {
    private MathNatives() {}

    @Replaces
    static double sin(double x) {
        return Math.sin(x);
    }

    @Replaces
    static double cos(double x) {
        return Math.cos(x);
    }

    @Replaces
    static double tan(double x) {
        return Math.tan(x);
    }

    @Replaces
    static double tanh(double x) {
        return Math.tanh(x);
    }

    @Replaces
    static double exp(double x) {
        return Math.exp(x);
    }

    @Replaces
    static double log(double x) {
        return Math.log(x);
    }

    @Replaces
    static double log10(double x) {
        return Math.log10(x);
    }

    @Replaces
    static double pow(double base, double exponent) {
        return Math.pow(base, exponent);
    }

    @Replaces
    static double cbrt(double x) {
        return Math.cbrt(x);
    }

    @Replaces
    static double sqrt(double x) {
        return Math.sqrt(x);
    }

    @Replaces
    static double fma(double a, double b, double c) {
        return Math.fma(a, b, c);
    }

    @Replaces
    static float fma(float a, float b, float c) {
        return Math.fma(a, b, c);
    }
}
