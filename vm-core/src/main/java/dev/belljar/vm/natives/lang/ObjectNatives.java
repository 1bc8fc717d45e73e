package dev.belljar.vm.natives.lang;

import dev.belljar.gc.ReferenceStrength;
import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.concurrent.TimeUnit;

@NativesOf("java/lang/Object")
final class ObjectNatives {
    private ObjectNatives() {}

    @Native("getClass")
    static GuestClass classOf(GuestThread thread, @Ref long self) {
        return thread.vm().classes().of(self);
    }

    @Native("hashCode")
    static int identityHash(GuestThread thread, @Ref long self) {
        return FastPaths.identityHash(thread.env(), self);
    }

    @Native("clone")
    static @Ref long copy(GuestThread thread, @Ref long self) {
        Vm vm = thread.vm();
        GuestClass type = vm.classes().of(self);
        if (!type.isSubtypeOf(vm.bootClass(thread, "java/lang/Cloneable"))
                || type.referenceStrength() != ReferenceStrength.NONE) {
            throw Throwables.create(thread, "java/lang/CloneNotSupportedException", type.javaName());
        }
        long copy = vm.heap().copyOf(thread, self);
        if (type.hasFinalizer()) {
            Calls.invokeStatic(thread, "java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V", copy);
        }
        return copy;
    }

    @Native("notify")
    static void notifyOne(GuestThread thread, @Ref long self) {
        thread.vm().monitors().signal(thread, self, false);
    }

    @Native("notifyAll")
    static void notifyEveryone(GuestThread thread, @Ref long self) {
        thread.vm().monitors().signal(thread, self, true);
    }

    @Native
    static void wait0(GuestThread thread, @Ref long self, long timeoutMillis) {
        if (timeoutMillis < 0) {
            throw Throwables.create(thread, "java/lang/IllegalArgumentException", "timeout value is negative");
        }
        thread.vm().monitors().await(thread, self, TimeUnit.MILLISECONDS.toNanos(timeoutMillis));
    }
}
