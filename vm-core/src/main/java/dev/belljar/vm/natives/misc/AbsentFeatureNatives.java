package dev.belljar.vm.natives.misc;

import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;

/** Tells the library that there is no class data sharing and no continuation, so that it does without. */
@NativesOf({
    "jdk/internal/misc/CDS",
    "jdk/internal/vm/ContinuationSupport",
    "jdk/internal/vm/Continuation",
    "jdk/internal/vm/vector/VectorSupport",
    "java/lang/VirtualThread"
})
final class AbsentFeatureNatives {
    private AbsentFeatureNatives() {}

    @Native({"registerNatives", "initializeFromArchive", "logLambdaFormInvoker", "pin", "unpin"})
    static void nothingToDo() {}

    @Native({"getCDSConfigStatus", "registerNatives"})
    static int none() {
        return 0;
    }

    @Native
    static long getRandomSeedForDumping() {
        return 0;
    }

    @Native
    static boolean needsClassInitBarrier0(GuestClass type) {
        return !type.isInitialized();
    }

    @Native
    static boolean isSupported0() {
        return false;
    }

    @Native
    static int getMaxLaneCount(GuestClass elementType) {
        return -1;
    }

    @Native
    static String getCPUFeatures() {
        return "";
    }
}
