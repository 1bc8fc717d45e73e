package dev.belljar.vm.natives.jni;

import dev.belljar.vm.runtime.VmFault;

/** C has broken a rule of JNI in a way that the VM cannot go on from. The message says how, but not where. */
final class Misuse extends RuntimeException {
    private static final long serialVersionUID = 1;

    Misuse(String message) {
        super(message, null, false, false);
    }

    VmFault in(String where) {
        return new VmFault("FATAL ERROR in native method: " + where + ": " + getMessage());
    }
}
