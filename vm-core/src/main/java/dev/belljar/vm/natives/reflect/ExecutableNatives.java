package dev.belljar.vm.natives.reflect;

import dev.belljar.vm.classfile.Attributes;
import dev.belljar.vm.classfile.ConstantPool;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import java.util.List;

@NativesOf("java/lang/reflect/Executable")
final class ExecutableNatives {
    private static final String PARAMETER = "java/lang/reflect/Parameter";

    private ExecutableNatives() {}

    @Native
    static @Ref long getTypeAnnotationBytes0(GuestThread thread, @Ref long self) {
        return ReflectedMembers.rawBytes(
                thread, ReflectedMembers.methodOf(thread, self).info().attributes(), Attributes.TYPE_ANNOTATIONS);
    }

    @Native
    static @Ref long getParameters0(GuestThread thread, @Ref long self) {
        GuestMethod method = ReflectedMembers.methodOf(thread, self);
        List<Attributes.Parameter> parameters = method.info().attributes().methodParameters();
        if (parameters == null) {
            return 0;
        }
        long array = GuestArrays.newArray(thread, thread.vm().bootClass(thread, PARAMETER), parameters.size());
        for (int i = 0; i < parameters.size(); i++) {
            int nameIndex = parameters.get(i).nameIndex();
            String name = nameIndex == 0
                    ? null
                    : ConstantPoolNatives.checked(thread, method.owner(), nameIndex, ConstantPool.UTF8)
                            .utf8(nameIndex);
            long parameter = Calls.construct(
                    thread,
                    PARAMETER,
                    "(Ljava/lang/String;ILjava/lang/reflect/Executable;I)V",
                    GuestStrings.toGuestOrNull(thread, name),
                    parameters.get(i).accessFlags(),
                    self,
                    i);
            GuestArrays.setReference(thread, array, i, parameter);
        }
        return array;
    }
}
