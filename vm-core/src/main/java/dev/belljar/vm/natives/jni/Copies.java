package dev.belljar.vm.natives.jni;

import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.threads.Throwables;

/** The memory in which C gets a copy of a string or an array. What C does not release goes when the VM closes. */
final class Copies {
    private Copies() {}

    static long allocate(JniEnv env, long bytes, long isCopyAddress) {
        long address = env.vm.rawAllocations().allocate(Math.max(bytes, 1));
        if (address == 0) {
            throw Throwables.create(
                    env.thread, "java/lang/OutOfMemoryError", "No memory for a copy of " + bytes + " bytes");
        }
        reportCopy(isCopyAddress, true);
        return address;
    }

    static void reportCopy(long isCopyAddress, boolean isCopy) {
        if (isCopyAddress != 0) {
            Memory.putByte(isCopyAddress, (byte) (isCopy ? 1 : 0));
        }
    }

    static long free(JniEnv env, long address) {
        if (address != 0 && !env.vm.rawAllocations().free(address) && env.checks()) {
            throw new Misuse("the pointer was released before, or did not come from JNI");
        }
        return 0;
    }
}
