package dev.belljar.vm.natives.jni;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.ThreadAccounts;
import dev.belljar.vm.threads.Throwables;

/** The JNI functions on objects of any class, on their monitors, and on direct buffers. */
final class JniObjects {
    private JniObjects() {}

    static int javaVm(JniEnv env, long result) {
        Memory.putLong(result, env.runtime.javaVm());
        return InvocationInterface.OK;
    }

    static @Ref long allocate(JniEnv env, GuestClass type) {
        return env.vm.heap().newUnconstructed(env.thread, type);
    }

    static long classOf(JniEnv env, long handle) {
        return env.local(env.vm.classes().of(env.nonNull(handle, "an object")).mirror());
    }

    /** Null is an instance of every class. */
    static boolean isInstance(JniEnv env, long handle, long type) {
        long object = env.object(handle);
        return object == 0 || env.type(type).isInstance(object);
    }

    static boolean isVirtualThread(JniEnv env, long handle) {
        long object = env.object(handle);
        return object != 0 && ThreadAccounts.isVirtual(env.vm, object);
    }

    static int monitor(JniEnv env, long handle, boolean enters) {
        long object = env.object(handle);
        if (object == 0) {
            throw Throwables.nullPointer(env.thread);
        }
        if (enters) {
            env.vm.monitors().enter(env.thread, object);
        } else {
            env.vm.monitors().exit(env.thread, object);
        }
        return InvocationInterface.OK;
    }

    static long newDirectBuffer(JniEnv env, long address, long capacity) {
        return env.local(Calls.construct(env.thread, "java/nio/DirectByteBuffer", "(JJ)V", address, capacity));
    }

    static long directBufferField(JniEnv env, long handle, String field, long ifNotDirect) {
        long buffer = env.object(handle);
        GuestClass direct = env.vm.loading().bootLoader().find("sun/nio/ch/DirectBuffer");
        return buffer != 0 && direct != null && direct.isInstance(buffer)
                ? Fields.get(env.thread, buffer, field)
                : ifNotDirect;
    }
}
