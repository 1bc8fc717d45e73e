package dev.belljar.vm.natives.lang;

import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.threads.GuestThread;

@NativesOf("java/io/ObjectStreamClass")
final class SerializationNatives {
    private SerializationNatives() {}

    @Native
    static void initNative() {}

    /** As on HotSpot, asking initialises the class. */
    @Native
    static boolean hasStaticInitializer(GuestThread thread, GuestClass type) {
        thread.vm().initializer().initialize(thread, type);
        return type.members().method(MethodInfo.CLASS_INITIALIZER, "()V") != null;
    }
}
