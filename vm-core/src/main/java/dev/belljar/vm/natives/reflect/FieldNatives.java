package dev.belljar.vm.natives.reflect;

import dev.belljar.vm.classfile.Attributes;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;

@NativesOf("java/lang/reflect/Field")
final class FieldNatives {
    private FieldNatives() {}

    @Native
    static @Ref long getTypeAnnotationBytes0(GuestThread thread, @Ref long self) {
        return ReflectedMembers.rawBytes(
                thread, ReflectedMembers.fieldOf(thread, self).info().attributes(), Attributes.TYPE_ANNOTATIONS);
    }
}
